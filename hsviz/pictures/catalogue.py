"""The pages that the stage can show, by the names of their scripts in pages/."""

from hsviz.pictures import lab
from hsviz.pictures.five_cases import page as five_cases
from hsviz.pictures.lifts import page as lifts
from hsviz.pictures.picture import Page

PAGES: dict[str, Page] = {"lab": lab.PAGE, "five_cases": five_cases.PAGE, "lifts": lifts.PAGE}
