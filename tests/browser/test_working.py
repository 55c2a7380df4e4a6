"""Lectures A and C, by hand."""

from playwright.sync_api import expect

from tests.support import T, scene


def test_the_bound_follows_a_drag(tab):
    tab.open(scene(T, lift="none", topic="theorem"), "perceptron")
    tab.press("Snap")
    tab.drag((3, 3), (2.5, 2), release=False)
    expect(tab.readout("Bound")).to_have_text("146")
    expect(tab.readout("Updates")).to_have_text("22")


def test_a_line_by_hand_then_the_programme_and_a_kernel(tab):
    tab.open(scene(T, lift="none", hand=[[1, 2], [3, 2]]), "svm")
    tab.press("Snap")
    tab.drag((1, 2), (1, 3))
    tab.drag((3, 2), (3, 1))
    expect(tab.sentence).to_contain_text("margin 0.707")
    tab.press("Derivation", "Next step")
    tab.wait(step=1)
    tab.press("Quadratic program")
    tab.stage.get_by_role("checkbox", name="Point 2").click()
    expect(tab.sentence).to_contain_text("the answer moves")
    tab.press("Dual")
    tab.page.mouse.move(*tab.pixel(2, 1))
    expect(tab.stage.locator("tr[data-pointed]")).to_contain_text("(2, 1)")
    tab.press("Kernels", "RBF")
    expect(tab.sentence).to_contain_text("3 support vectors")


def test_a_network_is_rewound_and_pointed_at(tab):
    tab.open(scene("ring", count=200, units=1, network_space="none"), "networks")
    expect(tab.sentence).to_contain_text("Training ended after")
    box = tab.stage.locator("[data-chart='The network']").bounding_box()
    tab.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2 - 10)
    expect(tab.sentence).to_contain_text("Unit 1 is case 4")
    tab.press("Go to the start", "Step forward")
    expect(tab.sentence).to_contain_text("After 1 epoch")
