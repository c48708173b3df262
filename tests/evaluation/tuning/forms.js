// The goal needs typing. The only forms that these sites have are their searches.
const typing = (typeText) => ({ typeText });
const value = (name, text) => ({ values: [{ name, value: text }] });

export default [
  ["python:index.html", "search for dataclass", ["search.html?q=dataclass"], typing("dataclass")],
  ["python:index.html", "search the documentation for generators", ["search.html?q=generators"], typing("generators")],
  ["python:library/json.html", "run a search", ["search.html?q=pickle"], typing("pickle")],
  ["python:tutorial/index.html", "show the search results for lambda", ["search.html?q=lambda"], typing("lambda")],
  ["python:search.html", "search for context manager", ["search.html?q=context manager"], typing("context manager")],
  ["python:search.html", "submit the search form", ["search.html?q=walrus"], value("search", "walrus")],
  ["python:index.html", "search the docs", ["search.html?q=bisect"], value("Quick search", "bisect")],
  ["python:faq/index.html", "do a quick search", ["search.html?q=tkinter"], value("query", "tkinter")],
  [
    "python:index.html",
    "search for shutil and open the shutil module",
    ["search.html?q=shutil", "library/shutil.html"],
    typing("shutil"),
  ],
  [
    "python:index.html",
    "search for textwrap and open its module page",
    ["search.html?q=textwrap", "library/textwrap.html"],
    typing("textwrap"),
  ],
  [
    "python:index.html",
    "open the secrets module documentation",
    ["search.html?q=secrets", "library/secrets.html"],
    typing("secrets"),
  ],
  [
    "python:about.html",
    "open the fractions module documentation",
    ["search.html?q=fractions", "library/fractions.html"],
    typing("fractions"),
  ],
  [
    "python:search.html",
    "search and open the first result",
    ["search.html?q=graphlib", "library/graphlib.html"],
    typing("graphlib"),
  ],
  [
    "python:index.html",
    "open the first search result",
    ["search.html?q=zoneinfo", "library/zoneinfo.html"],
    typing("zoneinfo"),
  ],
  [
    "python:howto/index.html",
    "open the tomllib module",
    ["search.html?q=tomllib", "library/tomllib.html"],
    value("search", "tomllib"),
  ],
  [
    "python:bugs.html",
    "find the documentation of the getpass module",
    ["search.html?q=getpass", "library/getpass.html"],
    value("search", "getpass"),
  ],
  ["rust:index.html", "search the standard library for Mutex", ["std/index.html?search=Mutex"], typing("Mutex")],
  ["rust:index.html", "search for Iterator", ["std/index.html?search=Iterator"], typing("Iterator")],
  ["rust:std/index.html", "search for binary_search", ["std/index.html?search=binary_search"], typing("binary_search")],
  ["rust:std/index.html", "search the docs", ["std/index.html?search=spawn"], value("search", "spawn")],
  [
    "rust:std/index.html",
    "search for OnceLock and open the OnceLock struct",
    ["std/index.html?search=OnceLock", "std/sync/struct.OnceLock.html"],
    typing("OnceLock"),
  ],
  [
    "rust:index.html",
    "open the UdpSocket struct",
    ["std/index.html?search=UdpSocket", "std/net/struct.UdpSocket.html"],
    typing("UdpSocket"),
  ],
  ["rust:book/index.html", "search the book for lifetimes", ["book/index.html?search=lifetimes"], typing("lifetimes")],
  ["rust:cargo/index.html", "search this book for profiles", ["cargo/index.html?search=profiles"], typing("profiles")],
  [
    "python:index.html",
    "look up coroutines in the documentation search",
    ["search.html?q=coroutines"],
    typing("coroutines"),
  ],
];
