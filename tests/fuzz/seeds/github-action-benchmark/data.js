window.BENCHMARK_DATA = {
  "lastUpdate": 1735862400000,
  "repoUrl": "https://example.org/parser",
  "entries": {
    "Parser": [
      {"commit": {"id": "aaaaaaaaaaaa1111"}, "date": 1735689600000, "tool": "cargo",
       "benches": [{"name": "lex", "value": 2000, "range": "+/- 35", "unit": "ns/iter"}]},
      {"commit": {"id": "bbbbbbbbbbbb2222"}, "date": 1735776000000, "tool": "cargo",
       "benches": [{"name": "lex", "value": 3, "unit": "us/iter"}]},
      {"commit": {"id": "bbbbbbbbbbbb2222"}, "date": 1735776600000, "tool": "cargo",
       "benches": [{"name": "lex", "value": 5, "unit": "us/iter"},
                   {"name": "lost", "value": null, "unit": "us/iter"}]}
    ],
    "Server": [
      {"commit": {"id": "bbbbbbbbbbbb2222"}, "date": 1735776900000, "tool": "jmh",
       "benches": [{"name": "get", "value": 900, "unit": "ops/s"}]},
      {"commit": {"id": "bbbbbbbbbbbb2222"}, "date": 1735776950000, "tool": "customBiggerIsBetter",
       "benches": [{"name": "hits", "value": 97, "unit": "Percent"}]},
      {"commit": {"id": "bbbbbbbbbbbb2222"}, "date": 1735776960000, "tool": "customSmallerIsBetter",
       "benches": [{"name": "load", "value": 40, "unit": "Percent"}]}
    ]
  }
}
