import pytest
from django.urls import reverse

from games.coach.forms import read_hand
from games.rules.cards import parse_cards

pytestmark = pytest.mark.django_db
HAND = "5D 5H 6C TS JS KH"


def ask(client, **query):
    return client.get(reverse("coach:analyser"), {"cards": HAND, "crib": "mine"} | query)


@pytest.mark.parametrize(
    "text",
    [
        "kh, js, 10s, 6c, 5h, 5d",
        " 5♦ 5♥\ufe0f\u00a06♣ 10♠ J♠ K♥ ",
        "5d5h6c10sjskh",
        "5D-5H-6C-TS-JS-KH",
        "5 ♦ 5 ♥ 6 ♣ 10 ♠ J ♠ K ♥",
        "５Ｄ 5H 6C TS JS KH",
    ],
)
def test_cards_are_read_as_people_type_them(text):
    assert read_hand(text) == parse_cards(HAND)


def test_ranks_alone_get_suits_that_make_no_flush():
    hand = read_hand("A2345 5")
    assert [card.rank for card in hand] == [1, 2, 3, 4, 5, 5]
    assert len(set(hand)) == 6
    assert max(sum(card.suit == suit for card in hand) for suit in "CDHS") == 2


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"cards": "5H 5D"}, "Give six cards, not 2."),
        ({"cards": "5H 5H 6C TS JS KH"}, "5♥ is there twice."),
        ({"cards": "5H <b> 6C TS JS KH"}, "“&lt;B&gt;” is not a card"),
        ({"cards": "5 5 5 5 5 J"}, "only four cards of a rank"),
        ({"cards": "5H " * 1000}, "at most 100 characters"),
        ({"crib": ""}, "Say whose crib it is."),
        ({"me": "12"}, "Give both scores, or neither."),
        ({"me": "121", "them": "0"}, "less than or equal to 120"),
        ({"me": "x", "them": "0"}, "Enter a whole number"),
        ({"me": "61", "them": "0", "target": "61"}, "A game to 61 is over at that score."),
        ({"target": "7"}, "Select a valid choice"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause_and_kept(client, query, message):
    page = ask(client, **query)
    assert page.status_code == 400
    assert message in page.text
    assert page.context["form"]["cards"].value() == query.get("cards", HAND)


def test_a_visitor_gets_fifteen_discards_at_an_address_that_can_be_shared(client, settings):
    page = ask(client, cards="kh js 10s 6c 5h 5d", crib="theirs")
    discards = page.context["discards"]
    totals = [discard.hand + discard.crib for discard in discards]
    assert len(totals) == 15
    assert totals == sorted(totals, reverse=True)
    assert discards[0].given == ("6C", "KH")
    address = "/analyser/?cards=5D+5H+6C+TS+JS+KH&crib=theirs"
    assert page.context["address"] == settings.SITE_URL + address
    assert client.get(address).context["discards"] == discards


def test_with_scores_the_order_is_by_chance_of_winning(client):
    page = ask(client, cards="AC 2D 4H TS JS QH", crib="theirs", me="119", them="119")
    chances = [round(discard.chance, 6) for discard in page.context["discards"]]
    assert chances == sorted(chances, reverse=True)
    assert page.context["discards"][0].total < max(d.total for d in page.context["discards"])
    assert client.get(page.context["address"]).context["discards"] == page.context["discards"]


def test_the_analyser_is_rate_limited(client, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"coach": "2/1m/address"}
    assert [ask(client).status_code for _ in range(3)] == [200, 200, 429]
    assert client.get(reverse("coach:analyser")).status_code == 200
