from flask import Flask, render_template, request

from shop.cart import Cart

app = Flask(__name__)


@app.get("/carts/<int:id>")
def show_cart(id):
    return render_template("cart.html", cart=Cart.load(id))


@app.post("/carts/<int:id>/coupon")
def add_coupon(id):
    cart = Cart.load(id)
    cart.apply(request.form["code"])
    return {"total": cart.total()}
