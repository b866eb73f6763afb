import pytest
from django.urls import reverse

pytestmark = pytest.mark.django_db


def count(client, cards, **more):
    return client.get(reverse("matches:hand-counter"), {"cards": cards, **more})


@pytest.mark.parametrize(
    ("cards", "crib", "points"),
    [
        ("5H 5C 5S JD 5D", "", 29),
        ("5h,5c, 5s; jd / 5d", "", 29),
        ("5h5c5sjd5d", "", 29),
        ("5 ♥ 5♣️ 5♠ J♦ 5♦", "", 29),
        ("  10h 10♠ TD 5c - 5d ", "", 20),
        ("5 5 5 J 5", "", 28),
        ("2 4 JC 8 Q", "", 0),
        ("2 4 6 8 Q", "", 0),
        ("Five of hearts, five clubs, 5s, jack of diamonds and 5d", "", 29),
        ("1 1h 4 king ten", "", 10),
        ("2C 4D 6S 8H JH", "", 0),
        ("2H 4H 6H 8H QS", "", 4),
        ("2H 4H 6H 8H QS", "on", 0),
        ("4C 4D 5S 5H 6C", "", 24),
    ],
)
def test_counts_cards_as_people_type_them(client, cards, crib, points):
    assert f'data-total="{points}"' in count(client, cards, crib=crib).text


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        ("5H 5H", "5♥ is there twice"),
        ("5H 11C", "“11C” is not a card"),
        ("5 5 5 5 5", "only four cards of a rank"),
        ("5h 6c 7d 8s", "One more card to give: the starter."),
        ("AH 2H 3H 4H 5H 6H", "That is 6 cards"),
        ("<script>", "“&lt;SCRIPT&gt;” is not a card"),
        ("5H " * 40, "at most 100 characters"),
        ("5H\0", "Null characters"),
    ],
)
def test_says_what_is_wrong_and_counts_nothing(client, cards, reason):
    page = count(client, cards).text
    assert reason in page
    assert "data-total" not in page


def test_a_tap_adds_a_card_takes_it_back_or_changes_the_starter(client):
    assert 'value="5H KD" id="pick-KD"' in count(client, "5H").text
    full = count(client, "AH 2H 3H 4H 5H").text
    assert 'value="AH 3H 4H 5H" id="pick-2H"' in full
    assert 'value="AH 2H 3H 4H KD" id="pick-KD"' in full


def test_the_rules_page_counts_its_example_with_the_real_rules(client):
    page = client.get(reverse("matches:rules", args=["cribbage"])).text
    assert 'data-total="16"' in page
    assert page.count("crib-peg front") == 2
