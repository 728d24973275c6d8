COUPONS = {"SPRING": 10}


def discount(code: str) -> int:
    return COUPONS[code]


def _is_expired(code: str) -> bool:
    return code.startswith("WINTER")
