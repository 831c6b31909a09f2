from publisher.reading.grids.unruly import ID as ID
from publisher.reading.grids.unruly import game_id

spell = game_id
