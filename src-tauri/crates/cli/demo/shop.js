const ITEMS = [
  { id: "compass", picture: "🧭", name: "Brass compass", price: 34, about: "Damped needle, hinged lid." },
  { id: "storm-lantern", picture: "🔦", name: "Storm lantern", price: 48, about: "Stays lit in a gale." },
  { id: "paper-lantern", picture: "🏮", name: "Paper lantern", price: 9, about: "Folds flat, for calm evenings." },
  { id: "tent", picture: "⛺", name: "Canvas tent", price: 210, about: "Sleeps two, or one and a dog." },
  { id: "boots", picture: "🥾", name: "Walking boots", price: 125, about: "Resoled for life." },
  { id: "rucksack", picture: "🎒", name: "Waxed rucksack", price: 89, about: "Thirty litres, one buckle." },
];

const query = new URLSearchParams(location.search);
const chosen = ITEMS.find((item) => item.id === query.get("item")) ?? ITEMS[0];
const byId = (id) => document.getElementById(id);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

function card(item) {
  const row = make("li");
  row.append(
    make("span", { className: "picture", textContent: item.picture, ariaHidden: "true" }),
    make("a", { href: `item.html?item=${item.id}`, textContent: item.name }),
    make("span", { textContent: `€${item.price}` }),
  );
  return row;
}

if (byId("items")) {
  const wanted = (query.get("q") ?? "").trim().toLowerCase();
  const found = ITEMS.filter((item) => item.name.toLowerCase().includes(wanted));
  byId("items").append(...(found.length ? found.map(card) : [make("li", { textContent: "Nothing found." })]));
}

if (byId("checkout")) {
  document.title = byId("name").textContent = chosen.name;
  byId("about").textContent = chosen.about;
  byId("price").textContent = `€${chosen.price}`;
  byId("checkout").href = `checkout.html?item=${chosen.id}`;
}

byId("order")?.addEventListener("submit", (event) => {
  event.preventDefault();
  event.target.replaceWith(make("p", { textContent: "Paid, in make-believe money." }));
});
if (byId("summary")) byId("summary").textContent = `${chosen.name}, €${chosen.price}`;
