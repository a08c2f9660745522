"""The demo shop's shelves. Every product and brand is made up."""

from typing import NamedTuple


class Product(NamedTuple):
    name: str
    category: str
    brand: str
    price: float
    popularity: float
    best_month: int = 0
    """0 for one that sells all year."""


PRODUCTS = (
    Product("House Blend, 2 lb", "Coffee", "Larkmere Roasters", 32, 9),
    Product("Espresso Blend, 2 lb", "Coffee", "Larkmere Roasters", 34, 6),
    Product("Ethiopia Single Origin", "Coffee", "Larkmere Roasters", 22, 5),
    Product("Evening Decaf", "Coffee", "Larkmere Roasters", 19, 2),
    Product("Cold Brew Packs", "Coffee", "Larkmere Roasters", 24, 3, 7),
    Product("Winter Roast", "Coffee", "Larkmere Roasters", 23, 3, 12),
    Product("Breakfast Tea Tin", "Tea", "Quill & Kettle", 18, 5),
    Product("Jasmine Green Tea", "Tea", "Quill & Kettle", 21, 3),
    Product("Ceremonial Matcha", "Tea", "Quill & Kettle", 36, 2),
    Product("Spiced Chai", "Tea", "Quill & Kettle", 17, 3, 11),
    Product("Peach Iced Tea", "Tea", "Quill & Kettle", 15, 2, 7),
    Product("Extra Virgin Olive Oil", "Pantry", "Sorrelcombe Farm", 29, 6),
    Product("Aged Balsamic", "Pantry", "Sorrelcombe Farm", 26, 3),
    Product("Wildflower Honey", "Pantry", "Sorrelcombe Farm", 16, 4),
    Product("Barbecue Rub Trio", "Pantry", "Sorrelcombe Farm", 24, 2, 6),
    Product("Maple Syrup", "Pantry", "Sorrelcombe Farm", 21, 2, 10),
    Product("Dark Chocolate Box", "Sweets", "Maison Héron", 28, 4),
    Product("Sea Salt Caramels", "Sweets", "Maison Héron", 18, 3),
    Product("Truffle Heart", "Sweets", "Maison Héron", 34, 1.5, 2),
    Product("Panettone", "Sweets", "Maison Héron", 32, 2, 12),
    Product("Pour-Over Set", "Kitchen", "Cinderwick", 48, 2),
    Product("Hand Grinder", "Kitchen", "Cinderwick", 79, 1.2),
    Product("Gooseneck Kettle", "Kitchen", "Cinderwick", 95, 1),
    Product("Stoneware Mug", "Kitchen", "Cinderwick", 22, 3),
    Product("Cast Iron Teapot", "Kitchen", "Cinderwick", 64, 1),
    Product("Tasting Box", "Gifts", "Juniper & Wren", 55, 2),
    Product("Picnic Basket", "Gifts", "Juniper & Wren", 85, 0.8, 5),
    Product("Holiday Hamper", "Gifts", "Juniper & Wren", 110, 1.5, 12),
)
