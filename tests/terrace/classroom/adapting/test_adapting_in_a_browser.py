import json

from tests.support.axe import serious_findings
from tests.support.databases import on_sqlite
from tests.support.jobs import run_waiting


@on_sqlite
def test_pages_follow_the_models_work_and_keep_what_she_types(
    page, live_server, teacher, story, model
):
    session = teacher.cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    page.goto(f"/adapt/?text=article:{story.id}&level=A2")
    page.get_by_role("button", name="Send it to").dblclick()
    page.get_by_text("Waiting for").wait_for()
    run_waiting()
    page.get_by_text("Measured:").wait_for()
    assert serious_findings(page) == []
    page.get_by_text("Correct it").first.click()
    with page.expect_response(lambda response: response.status == 204):
        page.get_by_label("Your wording").first.fill("The town has donkeys.")
    page.reload()
    page.get_by_role("button", name="Discard").click()  # Playwright answers "Cancel".
    assert page.get_by_label("Your wording").first.input_value() == "The town has donkeys."
    page.get_by_role("button", name="Accept").click()

    model.script = json.dumps({"questions": ["Do you like animals?"]})
    page.get_by_role("button", name="Write questions with").click()
    page.get_by_text("The model is writing").wait_for()
    page.fill("#title", "Typed meanwhile")
    run_waiting()
    page.get_by_role("button", name="Add its questions").click()
    page.locator("#sheets").get_by_text("Do you like animals?").first.wait_for()
    assert page.input_value("#title") == "Typed meanwhile"
