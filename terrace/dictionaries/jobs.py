"""Installing in the background: a large dictionary takes half a minute."""

import io

from django.utils.translation import gettext as _

from terrace.dictionaries.installing import install, pair_name
from terrace.jobs.registry import Progress, job
from terrace.library.jobs import stored_upload
from terrace.library.models import Upload


@job("dictionaries.install")
def install_uploads(
    progress: Progress, *, upload_ids: list[int], language: str, glosses: str
) -> str:
    files = {one.name: io.BytesIO(one.data) for one in map(stored_upload, upload_ids)}
    install(files, language, glosses)
    Upload.objects.filter(id__in=upload_ids).delete()
    return _("Installed: %(name)s.") % {"name": pair_name(language, glosses)}
