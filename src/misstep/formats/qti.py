"""QTI 1.2 in a content package, laid out as Canvas exports and imports a quiz."""

from hashlib import sha256
from io import BytesIO
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from misstep.formats.elements import add, document
from misstep.formats.markup import quiz_html
from misstep.formats.quiz import Item


def qti_package(items: list[Item], title: str) -> bytes:
    # Canvas takes a quiz with a known identifier for an update of that quiz.
    ident = "misstep_" + sha256(repr((title, items)).encode()).hexdigest()[:24]
    path = f"{ident}/{ident}.xml"
    package = BytesIO()
    with ZipFile(package, "w") as archive:
        for name, root in [
            ("imsmanifest.xml", _manifest(ident, path)),
            (path, _assessment(items, ident, title)),
        ]:
            entry = ZipInfo(name)  # It has a fixed date, so one quiz always gives the same bytes.
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, document(root), ZIP_DEFLATED)
    return package.getvalue()


def _manifest(ident: str, path: str) -> Element:
    manifest = Element(
        "manifest",
        identifier=f"{ident}_manifest",
        xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1",
    )
    metadata = add(manifest, "metadata")
    add(metadata, "schema", "IMS Content")
    add(metadata, "schemaversion", "1.1.3")
    add(manifest, "organizations")
    resource = add(manifest, "resources/resource", identifier=ident, type="imsqti_xmlv1p2")
    add(resource, "file", href=path)
    return manifest


def _assessment(items: list[Item], ident: str, title: str) -> Element:
    root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    assessment = add(root, "assessment", ident=ident, title=title)
    _add_fields(add(assessment, "qtimetadata"), cc_maxattempts="1")
    section = add(assessment, "section", ident="root_section")
    for number, item in enumerate(items, 1):
        _add_item(section, item, f"{ident}_{number}")
    return root


def _add_item(section: Element, item: Item, ident: str) -> None:
    element = add(section, "item", ident=ident, title=item.name)
    options = {f"{ident}_{number}": option for number, option in enumerate(item.options, 1)}
    _add_fields(
        add(element, "itemmetadata/qtimetadata"),
        question_type="multiple_choice_question",
        points_possible="1",
        original_answer_ids=",".join(options),
    )
    presentation = add(element, "presentation")
    _add_html(presentation, item.question.stem)
    response = add(presentation, "response_lid", ident="response1", rcardinality="Single")
    choices = add(response, "render_choice")
    processing = add(element, "resprocessing")
    score = {"varname": "SCORE", "vartype": "Decimal", "minvalue": "0", "maxvalue": "100"}
    add(processing, "outcomes/decvar", **score)
    for label, option in options.items():
        _add_html(add(choices, "response_label", ident=label), option.text)
        if option.comment:
            # Canvas finds an option's comment by the name LABEL_fb.
            shown = _add_condition(processing, label, go_on="Yes")
            add(shown, "displayfeedback", feedbacktype="Response", linkrefid=f"{label}_fb")
            feedback = add(element, "itemfeedback", ident=f"{label}_fb")
            _add_html(add(feedback, "flow_mat"), option.comment)
    key = next(label for label, option in options.items() if option.is_key)
    add(_add_condition(processing, key, go_on="No"), "setvar", "100", action="Set", varname="SCORE")


def _add_fields(metadata: Element, **fields: str) -> None:
    for label, entry in fields.items():
        field = add(metadata, "qtimetadatafield")
        add(field, "fieldlabel", label)
        add(field, "fieldentry", entry)


def _add_html(parent: Element, text: str) -> None:
    add(parent, "material/mattext", quiz_html(text), texttype="text/html")


def _add_condition(processing: Element, label: str, go_on: str) -> Element:
    condition = add(processing, "respcondition", **{"continue": go_on})
    add(condition, "conditionvar/varequal", label, respident="response1")
    return condition
