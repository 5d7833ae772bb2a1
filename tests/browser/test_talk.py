from playwright.sync_api import expect

from tests.support.browser import PHONE, axe_violations, scrolls_sideways

# A headless browser has no microphone or voice, so the test plays the browser's part.
SPEECH = """
window.SpeechRecognition = class {
  start() { window.microphone = this; }
};
window.spoken = [];
speechSynthesis.speak = (utterance) => spoken.push(utterance.text);
"""
HEAR = "(text) => { microphone.onresult({results: [[{transcript: text}]]}); microphone.onend(); }"


def test_a_request_by_microphone_is_read_back_aloud_and_waits_for_approval(relay, windows):
    page = windows.signed_in(relay, "Priya", viewport=PHONE)
    page.add_init_script(SPEECH)
    page.goto("/talk")
    page.get_by_label("Read answers aloud").check()
    page.get_by_role("button", name="Speak").click()
    page.evaluate(HEAR, "ask Sam to bring the package in")
    page.get_by_role("button", name="Yes").click()

    call = page.locator("#latest summary", has_text="send_invitation")
    call.click()
    expect(call).to_contain_text("approval_required")
    assert "Sam to bring the package in" in page.evaluate("spoken")[0]
    assert axe_violations(page) == []
    assert not scrolls_sideways(page)


def test_a_failed_microphone_or_server_is_explained_and_the_words_are_kept(relay, windows):
    page = windows.signed_in(relay, "Priya", service_workers="block")  # A worker evades `route`.
    page.add_init_script(SPEECH)
    page.goto("/talk")
    status = page.locator("#talk-status")
    page.get_by_role("button", name="Speak").click()
    page.evaluate("microphone.onerror({error: 'not-allowed'}); microphone.onend()")
    expect(status).to_contain_text("blocked")

    page.route("**/talk", lambda route: route.abort())
    page.get_by_label("What do you want to say?").fill("what's on today")
    page.keyboard.press("Enter")
    expect(status).to_contain_text("did not answer")
    expect(page.get_by_label("What do you want to say?")).to_have_value("what's on today")
