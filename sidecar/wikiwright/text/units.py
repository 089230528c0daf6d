"""Units of measure, each with its dimension and its size in that dimension's base unit."""

from typing import NamedTuple


class Unit(NamedTuple):
    dimension: str
    size: float
    offset: float = 0.0


# A trailing ? stands for an optional plural s.
_TABLE = {
    "length": """1e-9 nm nanometer? nanometre?; 1e-6 µm μm micron? micrometer? micrometre?;
        1e-3 mm millimeter? millimetre?; 0.01 cm centimeter? centimetre?; 1 m meter? metre?;
        1000 km kilometer? kilometre?; 0.0254 inch inches; 0.3048 ft foot feet; 0.9144 yd yard?;
        1609.344 mi mile?; 1852 nautical_mile?; 9.4607e15 light_year?; 1.496e11 au""",
    "area": """1 m2 m² square_meter? square_metre?; 1e4 ha hectare?; 4046.86 acre?;
        1e6 km2 km² sq_km square_km square_kilometer? square_kilometre?;
        2589988 sq_mi square_mile?; 0.092903 sq_ft square_feet square_foot""",
    "volume": """0.001 ml milliliter? millilitre?; 1 l liter? litre?; 3.78541 gallon?;
        1000 m3 m³ cubic_meter? cubic_metre?""",
    "mass": """1e-6 mcg µg microgram?; 0.001 mg milligram?; 1 g gram?; 1000 kg kilo? kilogram?;
        1e6 tonne? ton? metric_ton?; 453.592 lb? pound?; 28.3495 oz ounce?""",
    "time": """1e-9 ns nanosecond?; 1e-6 µs microsecond?; 0.001 ms millisecond?; 1 s sec? second?;
        60 min? minute?; 3600 h hr? hour?; 86400 day?; 604800 week?; 1209600 fortnight?;
        2629800 month?; 31557600 yr? year?; 315576000 decade?; 3155760000 century centuries""",
    "data": """1 byte?; 1e3 kb kilobyte?; 1e6 mb megabyte?; 1e9 gb gigabyte?; 1e12 tb terabyte?;
        1024 kib; 1048576 mib; 1073741824 gib; 1099511627776 tib""",
    "data rate": "1e3 kbps kbit/s; 1e6 mbps mbit/s; 1e9 gbps gbit/s; 8e6 mb/s; 8e9 gb/s",
    "speed": """1 m/s meters_per_second metres_per_second; 0.44704 mph miles_per_hour;
        0.277778 km/h kph kmh kilometers_per_hour kilometres_per_hour; 0.514444 knot?;
        1000 km/s kilometers_per_second kilometres_per_second; 1609.344 miles_per_second""",
    "power": "1 w watt?; 1e3 kw kilowatt?; 1e6 mw megawatt?; 1e9 gw gigawatt?; 745.7 hp horsepower",
    "energy": "1 wh; 1e3 kwh; 1e6 mwh; 1e9 gwh; 1e12 twh",
    "frequency": "1 hz hertz; 1e3 khz; 1e6 mhz; 1e9 ghz",
    "voltage": "1 v volt?; 1e3 kv",
    "share": "1 % percent per_cent pp percentage_point?",
    "angle": "1 ° degree?",
    "times": "1 x × times fold",
    "pixels": "1 px pixel?",
    "dollars": "1 $ us$ usd dollar?; 0.01 cent?",
    "euros": "1 € eur euro?",
    "sterling": "1 £ gbp",
    "yen": "1 ¥ jpy yen",
}
_CELSIUS, _FAHRENHEIT = Unit("temperature", 1), Unit("temperature", 5 / 9, -160 / 9)


def _units() -> dict[str, Unit]:
    units = {"kelvin": Unit("temperature", 1, -273.15)}
    for name, unit in (("celsius", _CELSIUS), ("fahrenheit", _FAHRENHEIT)):
        forms = (name, f"degrees {name}", f"degrees {name[0]}", f"°{name[0]}", f"° {name[0]}")
        units |= dict.fromkeys(forms, unit)
    for dimension, rows in _TABLE.items():
        for size, *names in map(str.split, rows.split(";")):
            for name in (name.replace("_", " ") for name in names):
                for form in (name.replace("?", ""), name.replace("?", "s")):
                    units[form] = Unit(dimension, float(size))
    return units


UNITS = _units()
SCALES = {"dozen": 12, "hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9}
SCALES |= {"trillion": 1e12, "k": 1e3, "m": 1e6, "mn": 1e6, "b": 1e9, "bn": 1e9}
