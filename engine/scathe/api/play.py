"""Playing."""

from scathe.play.new_characters import FIRST_CHARACTER as FIRST_CHARACTER
from scathe.play.new_characters import entrants as entrants
from scathe.play.new_characters import idle_settings as idle_settings
from scathe.play.real_dice import RealDie as RealDie
from scathe.play.saving.mending import MisfitError as MisfitError
from scathe.play.session import Move as Move
from scathe.play.session import Session as Session
from scathe.play.session import mend_file as mend_file
from scathe.semantics.display import number_text as number_text
