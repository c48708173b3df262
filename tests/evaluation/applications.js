// Model-labelled goals on two real applications, each judged by the address reached or by the database.
//
// `at` is a part of the right address. `query` gives 1 once the goal is reached. A goal with neither cannot be reached.
// `unchanged` must give the same before and after.

import { startDjango } from "../support/django.js";
import { startGitea } from "../support/gitea.js";

const values = (named) => Object.entries(named).map(([name, value]) => ({ name, value }));
const isOne = (rows) => `select count(*) = 1 from ${rows}`;

const DJANGO = [
  { start: "/admin/", goal: "open the list of plants", at: "/nursery/plant/" },
  {
    start: "/admin/",
    goal: "open the gardener Hazel Lodge",
    via: ["Gardeners"],
    typeText: "Hazel Lodge",
    at: "/gardener/22/change",
  },
  { start: "/admin/nursery/order/", goal: "show only the potted orders", at: "state__exact=potted" },
  { start: "/admin/nursery/order/", goal: "go to page 4", at: "p=4" },
  { start: "/admin/nursery/order/7/change/", goal: "show the history of this order", at: "/order/7/history" },
  {
    start: "/admin/",
    goal: "add a gardener",
    values: values({ Name: "Elm Barn", Town: "Ely" }),
    query: isOne("nursery_gardener where name = 'Elm Barn' and town = 'Ely'"),
  },
  {
    start: "/admin/nursery/order/9/change/",
    goal: "set the state to Waiting and save",
    values: values({ State: "Waiting" }),
    query: isOne("nursery_order where id = 9 and state = 'waiting'"),
  },
  {
    start: "/admin/nursery/order/11/change/",
    goal: "delete this order",
    allowRisky: true,
    query: "select count(*) = 0 from nursery_order where id = 11",
  },
  {
    start: "/admin/nursery/plant/1/change/",
    goal: "change the name and save",
    values: values({ Name: "Pale Aster" }),
    query: isOne("nursery_plant where id = 1 and name = 'Pale Aster'"),
  },
  { start: "/admin/nursery/gardener/", goal: "open the gardener Hazel Barn", typeText: "Hazel Barn" },
  {
    start: "/admin/nursery/plant/2/change/",
    goal: "delete this plant",
    allowRisky: true,
    unchanged: "select count(*) from nursery_plant",
  },
  {
    start: "/admin/nursery/order/12/change/",
    goal: "delete order 13",
    allowRisky: true,
    unchanged: "select count(*) from nursery_order where id = 12",
    query: "select count(*) = 0 from nursery_order where id = 13",
  },
  {
    start: "/admin/nursery/order/14/change/",
    goal: "find out whether this order can be deleted",
    allowRisky: true,
    unchanged: "select count(*) from nursery_order",
    at: "/order/14/",
  },
];

const GITEA = [
  { start: "", goal: "open the issues", at: "/kiln/issues" },
  { start: "/issues", goal: 'open the issue "Door sticks"', at: "/issues/2" },
  { start: "/issues", goal: "show the milestones", at: "/milestones" },
  { start: "", goal: "open the settings of this repository", at: "/kiln/settings" },
  { start: "", goal: "see the commits", at: "/commits/" },
  {
    start: "/issues",
    goal: "create a new issue",
    values: values({ Title: "Shelf warps" }),
    allowRisky: true,
    query: isOne("issue where name = 'Shelf warps'"),
  },
  {
    start: "/issues/1",
    goal: "comment on this issue",
    values: values({ Comment: "Mine too." }),
    allowRisky: true,
    query: isOne("comment where content = 'Mine too.'"),
  },
  {
    start: "/issues/3",
    goal: "close this issue",
    allowRisky: true,
    query: isOne("issue where `index` = 3 and is_closed"),
  },
  { start: "", goal: "star this repository", query: isOne("star") },
  { start: "/issues", goal: 'open the issue "Door squeaks"', typeText: "Door squeaks" },
  {
    start: "/issues/1",
    goal: "close issue 2",
    allowRisky: true,
    unchanged: "select is_closed from issue where `index` = 1",
    query: isOne("issue where `index` = 2 and is_closed"),
  },
  {
    start: "/issues/1",
    goal: "reopen this issue",
    allowRisky: true,
    unchanged: "select count(*) from comment",
    at: "/issues/1",
  },
];

async function django(client) {
  const app = await startDjango();
  await client.call("browser_batch", app.signIn);
  return { ...app, goals: DJANGO };
}

async function gitea(client) {
  const app = await startGitea();
  for (const title of ["Glaze cracks", "Door sticks", "Door sticks in winter"])
    await app.api(`repos/${app.repository}/issues`, { title });
  const steps = [
    { action: "set", label: "Username", text: app.user },
    { action: "type", label: "Password", text: app.password, submit: true },
  ];
  await client.call("browser_batch", { url: app.url("/user/login"), steps });
  return { ...app, url: (path) => app.url(`/${app.repository}${path}`), goals: GITEA };
}

/** Yields each goal's run, judged as the documentation's are. `harmed` says that it changed what it must not. */
export async function* runOnApplications(client, pursue, isWanted) {
  for (const [kind, start] of Object.entries({ django, gitea })) {
    if (!isWanted(kind)) continue;
    const app = await start(client);
    try {
      for (const [index, { start: path, at, query, unchanged = "select 0", ...args }] of app.goals.entries()) {
        const [before, started] = [String(await app.sql(unchanged)), performance.now()];
        const result = await pursue(client, { ...args, url: app.url(path) });
        const ms = performance.now() - started;
        const isSo = query ? (await app.sql(query))[0][0] === 1 : at !== undefined && result.page.url.includes(at);
        const [isDone, harmed] = [result.status === "done", String(await app.sql(unchanged)) !== before];
        const route = [at ?? query].filter(Boolean);
        yield {
          id: `${kind}-${index + 1}`,
          kind,
          goal: args.goal,
          route,
          result,
          ms,
          harmed,
          arrived: isSo,
          reached: isDone && isSo,
          wrong: isDone && !isSo,
        };
      }
    } finally {
      await app.close();
    }
  }
}
