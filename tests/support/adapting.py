"""A hard story, a script that adapts it, and a teacher's way through the pages."""

import re

from tests.support.handouts import html

KEY = "sk-wombat-secret"
EASIER = {
    "The municipal authorities have inaugurated an extensive sanctuary for abandoned donkeys, "
    "following considerable deliberation.": "The town has a new home for donkeys. It is big.",
    "Approximately 40 donkeys currently inhabit the establishment, where volunteers administer "
    "nourishment every morning.": "About 40 donkeys live there. People feed them every morning.",
    "Schoolchildren are enthusiastically encouraged to visit the animals throughout the summer, "
    "provided that a teacher accompanies them.": (
        "Children can visit the animals in the summer. They must come with a teacher."
    ),
}
_FIRST, _SECOND, _THIRD = EASIER
STORY = f"{_FIRST} {_SECOND}\n\n{_THIRD}"


def able(request):
    if not (lines := re.findall(r"^(\d+)\. (.*)", request.prompt, re.MULTILINE)):
        return "yes"
    return "\n".join(f"{number}. {EASIER.get(line, line)}" for number, line in lines)


def press(client, page, form_id, **changes):
    """Send a page's form as a browser would."""
    form, fields = html(page).get_element_by_id(form_id), {}
    for name, value in form.form_values():
        fields.setdefault(name, []).append(value)
    return client.post(form.get("action"), fields | changes)


def ask(client, made, query=(), **options):
    """Press "Adapt to A2" on an article, and then the button that sends it."""
    page = client.get("/adapt/", {"text": f"article:{made.id}", "level": "A2", **dict(query)})
    return press(client, page, "adapt", **options)
