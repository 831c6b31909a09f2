"""Until rosters have moved."""

from publisher.reading.files.delimited import fields

delimited = fields
