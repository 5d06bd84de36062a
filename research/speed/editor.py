"""The handout editor's form, as a browser would send it."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from lxml import html

from research.speed.installation import Client


@dataclass(frozen=True)
class Editor:
    client: Client
    address: str
    fields: dict[str, list[str]]

    @classmethod
    def shown_to(cls, client: Client) -> "Editor":
        form = html.fromstring(client.body.decode()).get_element_by_id("editor")
        fields = defaultdict(list)
        for name, value in form.form_values():
            fields[name].append(value)
        return cls(client, form.action, fields)

    def press(self, action: str, **changes: Any) -> float:
        return self.client.form(self.address, **self.fields | changes | {"action": action})
