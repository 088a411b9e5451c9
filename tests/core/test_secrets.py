from misstep.core.secrets import scrub


def test_a_quoted_key_is_masked_even_when_nobody_named_it():
    said = "Bad key sk-proj-0123456789abcdef, sent as Bearer 0123456789abcdef0123 to task-runner"
    assert scrub(said) == "Bad key ***, sent as Bearer *** to task-runner"
