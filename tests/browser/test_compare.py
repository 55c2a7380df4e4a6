from playwright.sync_api import expect


def test_the_models_follow_a_drag_and_a_thumbnail_opens(tab):
    tab.open(path="compare").switch("Nearest neighbours")
    expect(tab.stage.locator(".hs-legend li")).to_have_count(4)
    start = tab.saved(lambda scene, _: len(scene.settings.value("rivals")) == 4)[0]
    tab.drag(start.points[start.labels < 0][0], (0.24, -0.14))
    expect(tab.sentence).to_contain_text("no hard margin")
    tab.press("Use the soft margin", "Does the margin help?", "γ")
    expect(tab.sentence).to_contain_text("Along the curve it is least")
    tab.press("Shattering", "Circles")
    expect(tab.sentence).to_contain_text("they shatter 4 points")
    tab.type("Points", 5)
    expect(tab.sentence).to_contain_text("30 of the 32")
    chart = tab.stage.locator("[data-chart='Every labelling']")
    chart.click()
    assert tab.saved(lambda scene, _: scene.settings.value("labelling") != 3)
