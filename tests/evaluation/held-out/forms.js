// Model-labelled. The goal needs typing. The only forms that these sites have are their searches.
const typing = (typeText) => ({ typeText });
const value = (name, text) => ({ values: [{ name, value: text }] });

export default [
  ["python:index.html", "search for metaclass", ["search.html?q=metaclass"], typing("metaclass")],
  ["python:index.html", "search the documentation for decorators", ["search.html?q=decorators"], typing("decorators")],
  ["python:library/os.html", "perform a search", ["search.html?q=symlink"], typing("symlink")],
  [
    "python:tutorial/index.html",
    "show me what a search for slicing finds",
    ["search.html?q=slicing"],
    typing("slicing"),
  ],
  [
    "python:search.html",
    "search for keyword arguments",
    ["search.html?q=keyword arguments"],
    typing("keyword arguments"),
  ],
  [
    "python:search.html",
    "fill in the search box and submit it",
    ["search.html?q=nonlocal"],
    value("search", "nonlocal"),
  ],
  ["python:index.html", "search this site", ["search.html?q=deque"], value("Quick search", "deque")],
  ["python:reference/index.html", "use the quick search", ["search.html?q=docstring"], value("query", "docstring")],
  [
    "python:index.html",
    "search for shlex and open the shlex module",
    ["search.html?q=shlex", "library/shlex.html"],
    typing("shlex"),
  ],
  [
    "python:index.html",
    "search for mimetypes, then go to its module page",
    ["search.html?q=mimetypes", "library/mimetypes.html"],
    typing("mimetypes"),
  ],
  [
    "python:index.html",
    "open the hmac module documentation",
    ["search.html?q=hmac", "library/hmac.html"],
    typing("hmac"),
  ],
  [
    "python:copyright.html",
    "open the docs for the shelve module",
    ["search.html?q=shelve", "library/shelve.html"],
    typing("shelve"),
  ],
  [
    "python:search.html",
    "run the search and open the top result",
    ["search.html?q=colorsys", "library/colorsys.html"],
    typing("colorsys"),
  ],
  [
    "python:index.html",
    "go to the first search result",
    ["search.html?q=filecmp", "library/filecmp.html"],
    typing("filecmp"),
  ],
  [
    "python:faq/index.html",
    "open the plistlib module",
    ["search.html?q=plistlib", "library/plistlib.html"],
    value("search", "plistlib"),
  ],
  [
    "python:about.html",
    "find the documentation of the linecache module",
    ["search.html?q=linecache", "library/linecache.html"],
    value("search", "linecache"),
  ],
  [
    "python:index.html",
    "look up descriptors with the site's search",
    ["search.html?q=descriptors"],
    typing("descriptors"),
  ],
  ["rust:index.html", "search the standard library for RefCell", ["std/index.html?search=RefCell"], typing("RefCell")],
  ["rust:index.html", "search for Display", ["std/index.html?search=Display"], typing("Display")],
  ["rust:std/index.html", "search for sort_by_key", ["std/index.html?search=sort_by_key"], typing("sort_by_key")],
  ["rust:std/index.html", "search the API docs", ["std/index.html?search=retain"], value("search", "retain")],
  [
    "rust:std/index.html",
    "search for LazyLock and open the LazyLock struct",
    ["std/index.html?search=LazyLock", "std/sync/struct.LazyLock.html"],
    typing("LazyLock"),
  ],
  [
    "rust:index.html",
    "open the BufWriter struct",
    ["std/index.html?search=BufWriter", "std/io/struct.BufWriter.html"],
    typing("BufWriter"),
  ],
  ["rust:book/index.html", "search the book for shadowing", ["book/index.html?search=shadowing"], typing("shadowing")],
  [
    "rust:cargo/index.html",
    "search the Cargo Book for lockfile",
    ["cargo/index.html?search=lockfile"],
    typing("lockfile"),
  ],
];
