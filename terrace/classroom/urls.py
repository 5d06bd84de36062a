from django.urls import path

from terrace.classroom import my_data, shelf
from terrace.classroom.adapting import views as adapting
from terrace.classroom.classes import views as classes
from terrace.classroom.handouts import editor
from terrace.classroom.handouts import views as handouts
from terrace.classroom.reader.views import read

urlpatterns = [
    path("texts/<int:id>/", read, {"kind": "article"}, name="read"),
    path("kept/<int:id>/", read, {"kind": "kept"}, name="read-kept"),
    path("shelf/<int:id>/", read, {"kind": "shelf"}, name="read-shelf"),
    path("shelf/", shelf.shelf, name="shelf"),
    path("shelf/<int:id>/remove/", shelf.unshelve, name="unshelve"),
    path("handouts/", handouts.handouts, name="handouts"),
    path("handouts/new/", editor.new_handout, name="new-handout"),
    path("handouts/from-my-text/", editor.handout_from_sample, name="handout-from-sample"),
    path("handouts/<int:id>/", editor.edit_handout, name="handout"),
    path("handouts/<int:id>/delete/", handouts.delete_handout, name="delete-handout"),
    path("handouts/<int:id>/link/", handouts.handout_link, name="handout-link"),
    path("adapt/", adapting.adapt_text, name="adapt"),
    path("adapt/my-text/", adapting.adapt_own, name="adapt-own"),
    path("adaptations/", adapting.order_adaptation, name="order-adaptation"),
    path("adaptations/<int:id>/", adapting.adaptation, name="adaptation"),
    path("errands/<int:id>/", adapting.errand_state, name="errand-state"),
    path("p/<slug:secret>/", handouts.pupils, name="pupils"),
    path("classes/", classes.classes, name="classes"),
    path("classes/from-results/", classes.save_as_class, name="save-as-class"),
    path("classes/<int:id>/", classes.class_page, name="class"),
    path("classes/<int:id>/topics/", classes.class_topics, name="class-topics"),
    path("classes/<int:id>/move/", classes.move_class, name="move-class"),
    path("classes/<int:id>/interests/", classes.class_interests, name="class-interests"),
    path("classes/<int:id>/settings/", classes.class_settings, name="class-settings"),
    path("classes/<int:id>/delete/", classes.delete_class, name="delete-class"),
    path("classes/<int:id>/notes/", classes.note, name="note"),
    path("classes/<int:id>/notes/<int:note_id>/undo/", classes.undo, name="undo-note"),
    path("classes/<int:id>/notes/<int:note_id>/put-back/", classes.put_back, name="put-back"),
    path("my-data/", my_data.my_data, name="my-data"),
    path("my-data/export/", my_data.export, name="export-my-data"),
]
