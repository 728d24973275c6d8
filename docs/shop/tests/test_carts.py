from shop.app import app


def test_show():
    assert "1000" in app.test_client().get("/carts/7").text


def test_coupon():
    assert app.test_client().post("/carts/7/coupon", data={"code": "SPRING"}).json == {"total": 900}
