"""Invented people and places."""

from random import Random

_FIRST_NAMES = """
    Aisha Alfie Amara Andy Anita Barry Bea Bilal Bronwen Callum Carmen Chidi Claire Colin Daisy
    Declan Dev Donna Eddie Eilidh Elena Farah Fergus Fiona Gareth Gemma Graham Hamish Hannah Harvey
    Imogen Imran Ivor Jackie Jamal Jo Karen Keith Kofi Lena Lewis Lorna Maggie Marek Mei Mick Nadia
    Neil Niamh Ollie Oksana Paddy Pauline Priya Raj Rhys Rosa Ruth Sandeep Shaun Sian Stella Terry
    Tomasz Trish Una Vic Wendy Winston Yasmin Yusuf Zoe
"""
_SURNAMES = """
    Abbott Adeyemi Ashworth Bainbridge Banerjee Blythe Brennan Cartwright Chaudhry Costello Cullen
    Dacosta Doyle Drummond Eastwood Ellery Fairclough Farouk Fenwick Gallagher Garside Greaves Hale
    Haworth Hussain Ibbotson Iqbal Jarvis Joshi Kaminski Kendrick Kerr Lacey Lindqvist Lomax MacLeod
    Mensah Mistry Moffat Naylor Nguyen Novak Nuttall O'Dowd Ogden Okafor Pargeter Pickles Pryce
    Quigley Rahman Redfern Rossi Sandhu Shackleton Stroud Tanaka Thackeray Tranter Underhill Varga
    Vickers Wainwright Whitlock Wójcik Wong Yardley Yilmaz Young Zielinski
"""
FIRST_NAMES = _FIRST_NAMES.split()
SURNAMES = _SURNAMES.split()

PUBS = [
    "The Fox and Fiddle",
    "The Drovers' Rest",
    "The Jolly Bargeman",
    "The Three Magpies",
    "The Old Signal Box",
    "The Hop Pole",
    "The Lamplighter",
    "The Silent Whistle",
    "The Bell and Badger",
    "The Copper Kettle",
    "The Ferryman",
    "The Green Shutters",
    "The Hare and Harrow",
    "The Packhorse",
    "The Quarryman's Arms",
    "The Salt Cellar",
    "The Wheel of Fortune",
]

TOWNS = {
    "Aldersyke": "North",
    "Market Harbury": "Midlands",
    "Porthennis": "South West",
    "Kirkby Fell": "North",
    "Stoke Averill": "Midlands",
    "Combe Tracey": "South West",
    "Thornwick Bridge": "North",
    "Long Wenlow": "Midlands",
    "Abbots Quay": "South West",
}
"""Each town with its region."""

_ENDINGS = ["Cross", "Green", "Heath", "Bridge", "Common", "Ferry", "Moor", "Wood"]
_SIDES = ["", "Upper ", "Lower ", "Great ", "Little ", "Old ", "New "]

STREETS = ["High Street", "Mill Lane", "Station Road", "Church Walk", "Canal Side", "Market Place"]


def people(count: int, random: Random) -> list[str]:
    """No two share a first name or a surname, so none looks like another's misspelling."""
    pairs = zip(random.sample(FIRST_NAMES, count), random.sample(SURNAMES, count), strict=True)
    return [" ".join(pair) for pair in pairs]


def town(number: int) -> str:
    """A different one for each of the first few thousand numbers."""
    number, stem = divmod(number, len(SURNAMES))
    side, ending = divmod(number, len(_ENDINGS))
    return f"{_SIDES[side % len(_SIDES)]}{SURNAMES[stem]} {_ENDINGS[ending]}"
