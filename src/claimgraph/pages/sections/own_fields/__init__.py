"""The values of a base's own fields, on their item's page."""

from claimgraph.pages.sections.section import Section

OWN_FIELDS = Section(
    "cg-details",
    "Details",
    lambda base, item: item.fields and base.settings.vocabulary.labelled(item),
    "sections/own_fields/own_fields.html:details",
)
