"""Stored rows name texts by these digests, so they must stay those of the plain definitions."""

import re
from hashlib import blake2b

from hypothesis import example, given
from hypothesis import strategies as st

from terrace.library.identity import digest_of, without_dateline, wording_of

TEXTS = st.text(st.sampled_from("aZß9_ʼ’ \n\x1c\x85\xa0\u3000語。\ud800") | st.characters())
MANY_MARKS = "a".join(map(chr, range(0x2000, 0x2060)))


@given(TEXTS)
def test_a_digest_is_of_all_but_white_space(text):
    plain = "".join(text.split()).encode(errors="replace")
    assert digest_of(text) == blake2b(plain, digest_size=16).hexdigest()


@given(TEXTS)
@example(MANY_MARKS)
def test_a_wording_is_of_folded_letters_and_digits(text):
    plain = re.sub(r"[\W_ʼ]", "", without_dateline(text)).casefold().encode()
    assert wording_of(text) == blake2b(plain, digest_size=16, person=b"wording").hexdigest()
