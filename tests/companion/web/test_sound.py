"""The page's speech and tunes, with the browser's voices and speaker replaced by a record."""

from playwright.sync_api import expect

from harness.web.chromium import button

LISTENER = """
    window.heard = [];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    const voices = ["en-US", "fr-CA", "fr_FR"].map((lang) => ({ lang, localService: true }));
    const voice = {
        getVoices: () => voices,
        speak(utterance) {
            if (!utterance.text) return;
            heard.push(`${utterance.voice.lang}: ${utterance.text}`);
            voice.speaking = utterance;
        },
        cancel() { if (voice.speaking) heard.push("cut"); voice.speaking = null; },
        finish() { const { onend } = voice.speaking; voice.speaking = null; onend(); },
    };
    Object.defineProperty(window, "speechSynthesis", { value: voice });
    navigator.audioSession = {};
    window.tunes = 0;
    OscillatorNode.prototype.start = () => tunes++;
    OscillatorNode.prototype.stop = () => {};
"""


def test_once_asked_it_speaks_french_of_france_and_finishes_its_sentence(serve, sit_at):
    served = serve(language="fr").start("trap")
    page = sit_at(served, before=LISTENER)
    served.open_menu()
    served.wait(9)
    expect(page.get_by_role("log")).to_contain_text("pour choisir")
    assert page.evaluate("[heard, tunes]") == [[], 0]
    under_way = page.get_by_role("log").locator("p").last.text_content()
    button(page, "Son sur cet appareil").tap()
    served.pick("sirene")
    expect(page.get_by_role("log")).to_contain_text("La Petite Sirène")
    assert page.evaluate("heard") == [f"fr_FR: {under_way}"]
    assert page.evaluate("speechSynthesis.finish(), heard.slice(1)") == ["fr_FR: La Petite Sirène"]
    served.press("back")
    served.press("right")
    page.wait_for_function("() => tunes > 0")
    assert page.evaluate("navigator.audioSession.type") == "playback"


def test_the_speaker_outlasts_a_reload_and_agrees_with_the_tables_mute(trap, sit_at):
    page = sit_at(trap, before=LISTENER)
    speaker = button(page, "Sound on this device")
    speaker.tap()
    page.reload()
    expect(speaker).to_have_attribute("aria-pressed", "true")
    trap.open_menu()
    trap.pick("mute")
    expect(speaker).to_have_attribute("aria-pressed", "false")
    speaker.tap()
    trap.play_tap()
    expect(speaker).to_have_attribute("aria-pressed", "true")
    assert not trap.moment.status.muted
