def test_a_visitor_picks_a_person_and_follows_an_email_as_its_reader(relay):
    visitor = relay.browser()
    assert "Good afternoon, Priya" in visitor.get("/").press("Priya").text

    form = visitor.get("/handoffs/new")
    form.press("Check it", title="feed the cat", recipients=relay.member("Sam").id).press("Approve")
    relay.settle()
    assert "feed the cat" in visitor.get("/demo/mailbox").press("Open it as Sam").card().text


def test_the_clock_moves_and_start_over_puts_everything_back(relay):
    relay.call("Sam", "add_task", title="sweep the yard")
    later = relay.browser().get("/demo").press("Skip 24 hours")
    assert "Tuesday 9 March at 3:00 pm" in later.text

    again = later.press("Start over")
    assert "Monday 8 March at 3:00 pm" in again.text
    assert "Sweep the yard" not in again.press("Sam").text


def test_the_real_service_has_none_of_the_demos_pages(empty_relay):
    visitor = empty_relay.browser()
    assert {visitor.get(path).status for path in ("/demo", "/demo/mailbox")} == {404}
    for path in ("/demo/be", "/demo/skip", "/demo/start-over"):
        assert visitor.submit(path, minutes=5).status == 404
