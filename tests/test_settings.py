import pytest
from pydantic import ValidationError

from mcp_bridge.common.settings import Settings


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Relay.Example.org:443/ ", "https://relay.example.org"),
        ("https://relay.example.org:80", "https://relay.example.org:80"),
        ("http://[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_the_address_is_kept_as_a_browser_would_send_it(typed, origin):
    assert Settings(_env_file=None, url=typed).url == origin


@pytest.mark.parametrize(
    "typed",
    ["relay.example.org", "https://example.org/relay", "https://a@b.test", "http://b.test:x"],
)
def test_what_is_not_an_origin_is_refused(typed):
    with pytest.raises(ValidationError):
        Settings(_env_file=None, url=typed)


@pytest.mark.parametrize("home", ["~", "${HOME}"])
def test_a_data_folder_in_a_settings_file_may_start_at_home(tmp_path, monkeypatch, home):
    monkeypatch.setenv("HOME", str(tmp_path))
    (file := tmp_path / ".env").write_text(f"FAMILY_RELAY_DATA={home}/relay")
    assert Settings(_env_file=file).data == tmp_path / "relay"


@pytest.mark.parametrize("quote", ["", "'", '"'])
@pytest.mark.parametrize("password", ["a${HOME}b", "a${x:-y}$z", r"a\tb\n", "a#b=%s"])
def test_a_password_in_a_settings_file_is_kept_as_typed(tmp_path, quote, password):
    (file := tmp_path / ".env").write_text(f"FAMILY_RELAY_MODEL_KEY={quote}{password}{quote}\r\n")
    assert Settings(_env_file=file).model_key.get_secret_value() == password
