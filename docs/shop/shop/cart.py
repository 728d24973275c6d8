from shop.coupons import discount


class Cart:
    def __init__(self, prices: list[int]):
        self.prices, self.percent = prices, 0

    @staticmethod
    def load(id: int) -> "Cart":
        return Cart([400, 600])

    def apply(self, code: str):
        self.percent = discount(code)

    def total(self) -> int:
        return sum(self.prices) * (100 - self.percent) // 100
