"""Seeded bad input for every reader. Each must give a result or a Refusal, in bounded time and memory.

tests/test_bad_input.py tries a few seeds. For a longer run: `python -m tests.fuzzing SECONDS [TARGET...]`.
"""

import base64
import json
import random
import re
import sys
import time
import traceback
import warnings
import zlib
from collections import Counter
from contextlib import suppress
from itertools import count

from hsviz.catalogue import PAGES
from hsviz.exchange.importing import imported
from hsviz.exchange.scene_file import read_scene, write_scene
from hsviz.lessons.course import BUILT_IN
from hsviz.lessons.reading import read_lesson
from hsviz.limits import Refusal
from hsviz.picture.picture import encode
from hsviz.protocol.connection import Connection, parse
from hsviz.state.link import read_link, write_link
from hsviz.state.settings import DECLARED
from hsviz.state.view import View
from tests.data.test_tables import VARIANTS
from tests.support import T, parts, received, scene
from tests.topics.test_every_page import DRAWINGS, topics

CASE_SECONDS, MEMORY_BYTES = 5, 3 * 2**30  # of address space
NUMBERS = [
    0,
    -0.0,
    1,
    -1,
    2,
    3,
    0.5,
    16,
    100,
    2000,
    5e4,
    1e6,
    1e10,
    1e20,
    -1e20,
    1e100,
    1e-6,
    1e-20,
    1e-100,
    5e-324,
]
NASTY = [*NUMBERS, 1e308, float("nan"), float("inf"), -float("inf"), 2**64, 10**400, True, False, None]
NASTY += [
    "",
    "lab",
    "<b>*",
    "\0",
    "\ud800",
    "x" * 5000,
    [],
    [[]],
    {},
    {"": {}},
    [0] * 200,
    json.loads("[" * 200 + "]" * 200),
]
SCRAPS = [
    b"\0",
    b"\xff",
    b'"',
    b"\n",
    b"\r",
    b",",
    b";",
    b"\t",
    b"nan",
    b"1e308",
    b"-",
    b"#",
    b"## ",
    b"```",
    b"=",
    b"[" * 5000,
]
SCRAPS += [
    b"inf",
    b"9" * 5000,
    b"> " * 500,
    b"\n```toml\n",
    b"http://[#scene=",
    b"1979-05-27",
    "²٣−".encode(),
]
TOPICS = [*topics(), ("lessons", "")]


def twisted(rng, data):
    """The same data with one part replaced, dropped or doubled."""
    if not isinstance(data, dict | list | tuple) or not data or rng.random() < 0.1:
        return rng.choice(NASTY)
    data = dict(data) if isinstance(data, dict) else list(data)
    key, roll = rng.choice(list(data) if isinstance(data, dict) else range(len(data))), rng.random()
    if roll < 0.1:
        del data[key]
    elif roll < 0.2 and isinstance(data, list):
        data.append(data[key])
    else:
        data[key] = twisted(rng, data[key])
    return data


def damaged(rng, data):
    for _ in range(rng.choice([1, 1, 2, 8])):
        start = rng.randrange(len(data) + 1)
        end = start + rng.choice([0, 0, 1, 3, 40, len(data)])
        data = (
            data[:start]
            + rng.choice([b"", rng.randbytes(1), 2 * data[start:end], rng.choice(SCRAPS)])
            + data[end:]
        )
    return data


def odd_scene(rng, **settings):
    """A scene that passes every check, with settings and coordinates at their extremes."""
    made = scene(rng.choice([*DRAWINGS.values(), "ring", "overlap", T, T]), budget=500, **settings)
    if rng.random() < 0.3:
        rows = [[rng.choice(NUMBERS[:15]), rng.choice(NUMBERS[-3:] + [1]), t] for t in (1, -1, 1)]
        made = scene(made.rows[: rng.randrange(9)].tolist() + rows, budget=500, **settings)
    for name in rng.sample(list(DECLARED), rng.choice([0, 3, 12, 40])):
        usual = DECLARED[name].default
        sizes = [[rng.choice(NUMBERS) for _ in range(size)] for size in (2, 3, 4)]
        words = (
            "none quadratic soft perceptron kernel poly rbf rce plain deep surface column visit epoch proof"
        )
        choices = [
            *NUMBERS,
            *sizes,
            [sizes[0]] * 3,
            True,
            False,
            twisted(rng, usual) if usual else 0,
            *words.split(),
        ]
        for value in rng.sample(choices, 12):
            with suppress(Refusal):
                made = made.changed(**{name: value} | settings)
                break
    return made


def links(rng):
    if rng.random() < 0.3:
        return read_link(damaged(rng, write_link(scene(T), View()).encode()).decode("latin-1"))
    text = json.dumps(twisted(rng, odd_scene(rng).to_data() | {"view": View().to_data()}))
    opened = read_link(
        "scene=1." + base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")
    )
    again = read_link(write_link(*opened))
    assert (again[0].to_data(), again[1].to_data()) == (opened[0].to_data(), opened[1].to_data())
    return opened


def scene_files(rng):
    data = write_scene("lab", odd_scene(rng), View())
    return read_scene(
        damaged(rng, data) if rng.random() < 0.4 else json.dumps(twisted(rng, json.loads(data))).encode()
    )


def tables(rng):
    data = rng.choice(list(VARIANTS.values()))
    data = damaged(rng, data.encode() if isinstance(data, str) else data)
    options = {"file": True, "each_column": rng.random() < 0.3}
    if rng.random() < 0.3:
        options[rng.choice(["x", "label", "positive", "decimal", "sheet"])] = rng.choice(
            ["1", "2", "3", "comma", ""]
        )
    answer = received(encode(imported(data, options, scene([]))))
    if "problem" in answer:
        raise Refusal(answer["problem"])
    return _ask({"page": "lab", **answer["change"], "view": {"frame": answer["change"]["frame"]}})


def lessons(rng):
    text = rng.choice(sorted(BUILT_IN.iterdir())).read_text("utf-8")
    title, *steps = text.split("\n## ")
    text = "\n## ".join([title, *steps[: rng.randint(1, 3)]])
    if rng.random() < 0.5:
        return read_lesson("odd", damaged(rng, text.encode()).decode(errors="ignore"))
    key = rng.choice(["page", "data", "points", "frame", "step", "controls", "exercise", "cover", "settings"])
    key = rng.choice([key, f"settings.{rng.choice(list(DECLARED))}"])
    value = (
        json.dumps(rng.choice([rng.choice(NASTY), twisted(rng, T)]))
        .replace("NaN", "nan")
        .replace("Infinity", "inf")
    )
    return read_lesson("odd", f"{text}\n## One more\n```toml\n{key} = {value}\n```\n")


def _ask(question):
    """As `Connection.answer` does, without its apology for a fault."""
    answer = received(encode(Connection()._answer(parse(json.dumps(question)))))
    for part in parts(answer.get("pictures", [])):
        for words in map(part.get, ("sentence", "text", "value")):
            assert not isinstance(words, str) or not re.search(r"\bnan\b", words), words
    return answer


def _event(rng, picture):
    """Something that a hand could do to this picture, or nearly."""
    named = [part for part in parts({**picture, "space": None}) if part.get("name") and part.get("kind")]
    control = rng.choice([*named, {"name": "fit"}, {"name": "clear"}, {"name": "hidden", "value": False}])
    if "at" in control:
        value = [rng.choice([*NUMBERS, rng.uniform(-2, 2)]) for _ in range(2)]
    elif options := control.get("options") or control.get("cards"):
        value = rng.choice(list(options))
        value = value[0] if isinstance(value, list) else value["value"] if isinstance(value, dict) else value
    elif isinstance(value := control.get("value"), bool) and control.get("kind") != "button":
        value = not value
    elif control.get("kind") in ("slider", "table"):
        value = rng.choice(NUMBERS)
    return [control["name"], twisted(rng, value) if rng.random() < 0.15 else value]


def visits(rng):
    """Well-formed questions about odd scenes, with a few events one after another."""
    page, topic = rng.choice(TOPICS)
    frame = rng.choice(
        [[0, 0, 1.1, 1]] * 6 + [[1e20, -1e20, 1e-20, 1], [0, 0, 4e20, 1e30], [3, 1e8, 1e-6, 1e-30]]
    )
    question = {"page": page, **odd_scene(rng, topic=topic).to_data()}
    question["view"] = {"frame": frame, "step": rng.choice([None, None, 0, 1, 7, 10**12])}
    answer = _ask(question)
    for _ in range(8 if page == "lessons" else 3):
        with suppress(Refusal):
            change = _ask(question | {"event": _event(rng, answer["pictures"][0])})["change"]
            question |= {key: change[key] for key in ("points", "settings") if key in change}
            question["view"] |= {key: change[key] for key in ("frame", "step") if key in change}
        try:
            answer = _ask(question)
        except Refusal as refusal:
            raise AssertionError(f"A change that Python made was refused: {refusal}") from refusal
    return answer


def messages(rng):
    page = rng.choice(list(PAGES))
    name = rng.choice([*PAGES[page].events, "set", "step", "preset", "start5", "lesson", "check", "C"])
    extra = {
        "event": [name, rng.choice([*NASTY, [1, 2], [[0, T[0], T[1]]]])],
        "splice": [1, 1, T],
        "ahead": [0, 2],
    }
    extra |= {"open": rng.choice([None, "step=lift/x", "scene=1.A"]), "only": rng.choice(["link", "space"])}
    question = {"page": page, "points": T, "settings": {"C": 1}, "view": View().to_data()}
    question |= dict(rng.sample(list(extra.items()), rng.choice([1, 2])))
    return _ask(twisted(rng, question) if rng.random() < 0.6 else question)


TARGETS = {target.__name__: target for target in (links, scene_files, tables, lessons, messages, visits)}


def attempt(name, seed):
    """Returns whether the input was accepted."""
    try:
        TARGETS[name](random.Random(seed))
    except Refusal as refusal:
        assert 10 < len(str(refusal)) < 1000, str(refusal)[:200]
        return False
    return True


def main(seconds, names):
    import resource
    import signal

    def give_up(*_):
        raise TimeoutError(f"It took over {CASE_SECONDS} seconds.")

    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    signal.signal(signal.SIGALRM, give_up)
    warnings.simplefilter("error", RuntimeWarning)
    faults = Counter()
    for name in names:
        outcomes, end = Counter(), time.monotonic() + seconds / len(names)
        for seed in count(random.randrange(10**9)):
            if time.monotonic() > end:
                break
            signal.alarm(CASE_SECONDS)
            try:
                outcomes["accepted" if attempt(name, seed) else "refused"] += 1
            except Exception as error:
                ours = [
                    each for each in traceback.extract_tb(error.__traceback__) if "/hsviz/" in each.filename
                ]
                where = " < ".join(
                    f"{each.filename.partition('hsviz/')[2]}:{each.lineno}" for each in ours[:-3:-1]
                )
                faults[where, type(error)] += 1
                outcomes["faults"] += 1
                if faults[where, type(error)] == 1:
                    print(f"attempt({name!r}, {seed}): {repr(error)[:150]} at {where}", flush=True)
        signal.alarm(0)
        print(name, dict(outcomes), flush=True)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(float(sys.argv[1]), sys.argv[2:] or list(TARGETS)))
