import pytest

from tests.support.composing import Composed


@pytest.mark.parametrize(
    ("text", "mark"),
    [("how are you ", "?"), ("what time is it ", "?"), ("i will see you tomorrow ", "."), ("yes ", ",")],
)
def test_the_likely_mark_is_offered_after_a_word_and_picked_with_one_sign(text, mark):
    before = Composed(text)
    way = ("<accept>", "<left>", "<right>")[before.offered.index(f" {mark}")]
    assert Composed(text + way).text == before.text + mark


@pytest.mark.parametrize(
    "text", ["i want to ", "this is the ", "how are you<keys>q ", "<keys>lhow<keys>bare<keys>byou "]
)
def test_none_is_offered_where_a_word_must_follow_or_english_has_no_say(text):
    assert not any(each.is_a_mark for each in Composed(text).composer.suggestions())


@pytest.mark.parametrize(
    ("signing", "text"),
    [
        ("hi<keys>cyou", "Hi, you"),
        ("hi<keys>qyou", "Hi? You"),
        ("hi<keys>e<keys>e", "Hi!!"),
        ("a<keys>dcom", "A.com"),
        ("1<keys>c500", "1,500"),
        ("<keys>la<keys>qb", "a?b"),
    ],
)
def test_a_word_after_a_mark_gets_its_space_and_an_address_or_a_number_does_not(signing, text):
    assert Composed(signing).text == text
