// Errands in the nursery's admin, each with its plan, and a query whose rows show that it was done.

import { click, set } from "../support/steps.js";

const search = (text) => ({ action: "type", label: "Search", text, submit: true });

export const ERRANDS = [
  {
    name: "enter an order",
    steps: [
      click("Add", { within: "Orders" }),
      set("Gardener", "Hazel Mill"),
      set("Due", "2028-04-09"),
      set("State", "Potted"),
      set("Plant", "Wild Thyme", { nth: 1 }),
      set("Count", "12", { nth: 1 }),
      click("Add another Tray"),
      set("Plant", "Blue Iris", { nth: 2 }),
      click("Save", { expect: "was added successfully" }),
    ],
    query: `select g.name, state, p.name, count from nursery_order o join nursery_gardener g on g.id = gardener_id
      join nursery_tray t on order_id = o.id join nursery_plant p on p.id = plant_id where due = '2028-04-09' order by t.id`,
    rows: [
      ["Hazel Mill", "potted", "Wild Thyme", 12],
      ["Hazel Mill", "potted", "Blue Iris", 1],
    ],
  },
  {
    name: "deliver one gardener's potted orders",
    steps: [
      click("Orders"),
      search("Birch Farm"),
      click("Potted", { within: "By state" }),
      { action: "check", label: "Select all" },
      set("Action", "Deliver selected orders"),
      click("Go", { expect: "3 orders were delivered" }),
    ],
    query: `select state, count(*) from nursery_order where gardener_id = 8 group by state order by state`,
    rows: [
      ["delivered", 6],
      ["waiting", 3],
    ],
  },
  {
    name: "enter three counts",
    steps: [
      click("Plants"),
      set("Pots", "40", { within: "Dwarf Fern" }),
      set("Pots", "0", { within: "Dwarf Iris" }),
      set("Pots", "77", { within: "Wild Sage" }),
      click("Save", { expect: "3 plants were changed" }),
    ],
    query: "select name, pots from nursery_plant where pots <> id + 4 order by name",
    rows: [
      ["Dwarf Fern", 40],
      ["Dwarf Iris", 0],
      ["Wild Sage", 77],
    ],
  },
  {
    name: "move a gardener",
    steps: [
      click("Gardeners"),
      search("Rowan Yard"),
      click("Rowan Yard"),
      set("Town", "Évora"),
      set("Member", "yes"),
      click("Save", { expect: "was changed successfully" }),
    ],
    query: "select name, town from nursery_gardener where member",
    rows: [["Rowan Yard", "Évora"]],
  },
];
