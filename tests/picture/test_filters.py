from tests.support import T, parts, picture, scene, texts


def test_hiding_does_not_tell_whether_the_points_are_separable():
    sets = T, [*T, [1.5, 1, 1]]
    assert (
        len(
            {
                texts(
                    {
                        "": picture(scene(rows, topic="theorem", lift="none", hidden=True), "perceptron")[
                            "panel"
                        ]
                    }
                )
                for rows in sets
            }
        )
        == 1
    )


def test_chosen_controls_are_left_out():
    names = [
        {part.get("name") for part in parts(picture(scene("T"), without=without))}
        for without in ((), ("lift", "shift"))
    ]
    assert names[0] - names[1] == {"lift", "shift"}
    made = picture(scene(T), without=("points", "timeline"))
    assert made["locked"] and not made["timeline"]
