"""Words in headers and headings, in several languages, that tell what a table holds."""

import re


def _any_word(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\W_])(?:{'|'.join(words.split())})(?![^\W_])", re.IGNORECASE)


ROLL = _any_word(
    r"roll(?:s|ed|ing)? die dice throw würfel\w* würfle wirf wurf jet dés? lancez? tiradas? tira"
    r" lanza dados? dadi tiro rolagem role rzut rzuć kość hod slag slå tärning worp heitto"
    r" бросок бросьте кубик 出目 ダイス 骰子 掷骰 주사위"
)
COUNT_OF_DICE = re.compile(
    r"(?:hit|of|#|no\.|extra|bonus|damage|skill) (?:di[ec]e?|rolls)\b|dice (?:pool|count)", re.I
)
TOTAL = _any_word("results? total ergebnis résultat resultado risultato wynik результат")
# Headers that say nothing about what a table is for.
RESULT = _any_word(
    "results? outcomes? effects? descriptions? text entry range ergebnis résultat resultado"
    " risultato wynik результат 結果 结果"
)
NOT_ROLLED = _any_word(
    "levels? lvl lv tiers? ranks? prices? costs? gold gp sp xp exp experience cr challenge dc hd"
    " hp ac years? age days? dates? hours? weeks? months? time rounds? turns? steps? stages?"
    " phases? weights? distance miles feet speed size scores? ability strength str dex con int wis"
    " cha bonus modifier mod points? quantity qty amount count pages? chapters? version id players?"
    " slots? difficulty rating stufe preis kosten niveau prix coût nivel precio livello poziom"
    " уровень цена"
)
STAT = _any_word(r"(?:max)?hp hit.?points health wounds toughness hd ac armou?r defen[cs]e lep? pv")
# 'Mark 2 Stress' and 'Room 5 Key'.
BEFORE_A_COUNT = _any_word(
    "(?:tak|los|(?:re)?gain|suffer|deal|mark|add|heal|clear|spend|expend|pay|recover|restor|remov"
    "|consum|receiv|inflict|choos|pick|draw|discard|find|get|giv|grant|earn|summon|reduc|increas"
    "|subtract|drain|hav|us)(?:e|e?s|ed|ing)? has is are lost spent extra another only exactly"
    " plus minus per on room area table grade class type"
    r" verlier\w* erleide\w* erh[aä]lt\w* nimm\w* perd\w* pierd\w* gagne\w* gana\w*"
)
NEEDED = _any_word(
    "needed need required necessary benötigt mindestwurf requis nécessaire"
    " necesari[oa] requerid[oa]"
)
TEST = _any_word("target minimum tn hit wound save succeeds? success")
TABLE = _any_word("tables? charts? tabelle tablas? tabela random")
STEP = _any_word(
    r"steps? sequence procedure instructions phases? checklist contents how\sto"
    r" in\s(?:this\s)?order schritte? reihenfolge étapes? pasos? passos? kroki шаги"
    r" as\sfollows do\sthe\sfollowing"
)
RANDOM = _any_word(
    r"random\w* zufall\w* zufällig\w* aléatoire\w* aleat[oó]ri\w* losow\w* случайн\w*"
)
WEIGHT = _any_word(
    "weights? weighting chances? probability prob odds likelihood frequency freq percent(?:age)?"
    " gewicht(?:ung)? wahrscheinlichkeit poids probabilité peso probabilidade? probabilità waga"
    " szansa kans vikt вес шанс вероятность 確率 重み 权重 概率"
)
LOW = _any_word("min minimum from low lower lo start floor von de desde da od от rangel")
HIGH = _any_word("max maximum to high upper hi end ceiling bis à hasta a até do до rangeh")
