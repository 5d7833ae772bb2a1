"""A browser keeps the page's files, and never an old one."""


def test_a_file_is_kept_only_under_the_address_that_names_its_content(relay):
    browser = relay.browser()
    address = browser.get("/sign-in").element.select_one("link[rel=stylesheet]")["href"]
    path, _, digest = address.partition("?v=")

    def caching(query):
        return browser.get(path + query).response.headers["Cache-Control"]

    assert "immutable" in caching(f"?v={digest}")
    assert caching("?v=000000000000") == caching("") == "no-cache"


def test_the_manifest_is_json_and_each_of_its_icons_opens(relay):
    browser = relay.browser()
    response = browser.get("/manifest.webmanifest").response

    icons = response.json()["icons"]

    assert response.headers["Content-Type"] == "application/manifest+json"
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    assert all(browser.get(icon["src"]).response.status_code == 200 for icon in icons)
