"""The house style as CSS."""

from publisher.document.faces import Face
from publisher.document.style import HouseStyle

_SELECTORS = {"text": "html, body", "heading": "h1, h2, h3"}
_VARIABLES = {"text": "--font", "heading": "--heading-font"}


def house_css(style: HouseStyle) -> tuple[str, dict[str, Face]]:
    """The CSS that follows the layout's own, and the fonts that it links to."""
    rules, files = [], {}
    variables = {"--accent": style.accent} if style.accent else {}
    chosen = {"text": style.font, "heading": style.heading_font or style.font}
    for use, selector in _SELECTORS.items():
        family = chosen[use] or style.theme.fonts.get(use)
        if family is None or (use == "heading" and family is style.font):
            variables[_VARIABLES[use]] = variables["--font"]
            rules += [f"{selector}{{font-family:inherit!important}}"] if family else []
            continue
        declared = None if chosen[use] else style.theme.css_family(use)
        name = declared or f"House {use.capitalize()}"
        stack = variables[_VARIABLES[use]] = f'"{name}", "Noto Sans Text"'
        if declared:
            continue
        faces = {"weight:normal": family.regular, "weight:bold": family.bold}
        # With no italic, Pango would slant the regular, which a PDF does not show.
        for trait, face in (faces | {"style:italic": family.italic or family.regular}).items():
            files[url := f"house/{use}-{trait.replace(':', '-')}"] = face
            rules.append(f'@font-face{{font-family:"{name}";src:url({url});font-{trait}}}')
        force = "!important" if chosen[use] else ""
        # An old-style 0 reads as the letter o.
        numbers = "lining-nums tabular-nums" if use == "text" else "lining-nums"
        rules.append(f"{selector}{{font-family:{stack}{force};font-variant-numeric:{numbers}}}")
    rules.append(f"html{{{';'.join(f'{name}:{value}' for name, value in variables.items())}}}")
    return "".join(rules), files
