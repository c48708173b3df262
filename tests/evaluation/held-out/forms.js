// The goal needs typing. The only forms that these sites have are their searches.
const typing = (typeText) => ({ typeText });
const value = (name, text) => ({ values: [{ name, value: text }] });

export default [
  ["python:index.html", "search for decorator", ["search.html?q=decorator"], typing("decorator")],
  ["python:index.html", "look up coroutines in the documentation search", ["search.html?q=coroutines"], typing("coroutines")],
  ["python:library/math.html", "perform a search", ["search.html?q=rounding"], typing("rounding")],
  ["python:reference/index.html", "show me search results for metaclass", ["search.html?q=metaclass"], typing("metaclass")],
  ["python:search.html", "search for keyword arguments", ["search.html?q=keyword arguments"], typing("keyword arguments")],
  ["python:search.html", "fill in the search box and submit it", ["search.html?q=slots"], value("search", "slots")],
  ["python:index.html", "search this site", ["search.html?q=deque"], value("Quick search", "deque")],
  ["python:using/index.html", "use the quick search", ["search.html?q=venv"], value("query", "venv")],
  ["python:index.html", "search for difflib and open the difflib module", ["search.html?q=difflib", "library/difflib.html"], typing("difflib")],
  ["python:index.html", "search for pprint, then go to its module page", ["search.html?q=pprint", "library/pprint.html"], typing("pprint")],
  ["python:index.html", "open the shlex module documentation", ["search.html?q=shlex", "library/shlex.html"], typing("shlex")],
  ["python:copyright.html", "go to the docs for the mimetypes module", ["search.html?q=mimetypes", "library/mimetypes.html"], typing("mimetypes")],
  ["python:search.html", "run the search and open the top result", ["search.html?q=colorsys", "library/colorsys.html"], typing("colorsys")],
  ["python:index.html", "go to the first result of the search", ["search.html?q=filecmp", "library/filecmp.html"], typing("filecmp")],
  ["python:tutorial/index.html", "open the tracemalloc module", ["search.html?q=tracemalloc", "library/tracemalloc.html"], value("search", "tracemalloc")],
  ["python:about.html", "find the documentation of the webbrowser module", ["search.html?q=webbrowser", "library/webbrowser.html"], value("search", "webbrowser")],
  ["rust:index.html", "search the standard library for Cow", ["std/index.html?search=Cow"], typing("Cow")],
  ["rust:index.html", "search for FromStr", ["std/index.html?search=FromStr"], typing("FromStr")],
  ["rust:std/index.html", "search for sort_by_key", ["std/index.html?search=sort_by_key"], typing("sort_by_key")],
  ["rust:std/index.html", "search the API documentation", ["std/index.html?search=retain"], value("search", "retain")],
  ["rust:std/index.html", "search for ManuallyDrop and open the ManuallyDrop struct", ["std/index.html?search=ManuallyDrop", "std/mem/struct.ManuallyDrop.html|core/mem/struct.ManuallyDrop.html"], typing("ManuallyDrop")],
  ["rust:index.html", "open the Ipv4Addr struct", ["std/index.html?search=Ipv4Addr", "std/net/struct.Ipv4Addr.html|core/net/struct.Ipv4Addr.html"], typing("Ipv4Addr")],
  ["rust:book/index.html", "search the book for shadowing", ["book/index.html?search=shadowing"], typing("shadowing")],
  ["rust:cargo/index.html", "search the Cargo Book for lockfile", ["cargo/index.html?search=lockfile"], typing("lockfile")],
];
