from datetime import date
from functools import reduce

from signkeys.profiles.format import Profile, Result
from signkeys.profiles.practised import with_result


def test_earlier_days_are_kept_as_their_means_and_the_latest_phrase_by_phrase():
    days = [(1, 10), (1, 20), (1, 30), (2, 40), (3, 50), (3, 60)]
    results = (Result(day=date(2027, 1, day), words_a_minute=speed, right=speed / 100) for day, speed in days)
    kept = reduce(with_result, results, Profile(name="Bo")).results
    assert [(each.day.day, each.phrases, each.words_a_minute, each.right) for each in kept] == [
        (1, 3, 20, 0.2),
        (2, 1, 40, 0.4),
        (3, 1, 50, 0.5),
        (3, 1, 60, 0.6),
    ]
