from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class ClassroomConfig(AppConfig):
    name = "terrace.classroom"

    def ready(self) -> None:
        user_logged_in.connect(_adopt_handouts)


def _adopt_handouts(**signal: Any) -> None:
    # Late, so that a command which makes no handout does not import all that one needs.
    from terrace.classroom.handouts.store import adopt_handouts

    adopt_handouts(**signal)
