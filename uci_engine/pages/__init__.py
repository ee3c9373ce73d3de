"""One look for every HTML page. A page is a single file that needs no network.

A package keeps its templates in a `templates` folder beside its modules. They extend `base.html`, which
takes a `title` and has the blocks `style`, `lead`, `content` and `script`. All values are escaped; hand
data to a script with the `tojson` filter.
"""

from functools import cache

import jinja2

from uci_engine.version import __version__


@cache
def _environment(package: str) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.PackageLoader(package), jinja2.PackageLoader(__name__)]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["version"] = __version__
    return environment


def render(package: str, template: str, /, **values: object) -> str:
    """Fill in a template of a package, as in `render("uci_engine.lab", "match.html", title=...)`."""
    return _environment(package).get_template(template).render(values)
