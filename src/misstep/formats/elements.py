"""Building an XML document, whose text cannot become markup."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from misstep.formats.files import xml_safe


def add(parent: Element, path: str, text: str = "", /, **attributes: str) -> Element:
    """Add the nested elements `a/b/c`. The innermost gets the text and the attributes."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text = text
    parent.attrib.update(attributes)
    return parent


def document(root: Element) -> bytes:
    indent(root)
    body = xml_safe(tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'.encode()
