"""The pages that the stage can show, by name."""

from hsviz.pictures import lab
from hsviz.pictures.picture import Page

PAGES: dict[str, Page] = {"lab": lab.PAGE}
