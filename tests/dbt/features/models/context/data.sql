select {{ shown(
  tojson({'b': [1, none], 'a': 'é'}), fromjson('{"a": [1.5, true]}'), fromjson('{', 'no'),
  toyaml({'a': [1, 'yes', {'b': none}]}), fromyaml('a: [010, no, 1e3]'), local_md5('odes'),
  zip([1, 2], 'ab') | list, set([1, 1]) | list, diff_of_two_dicts({'a': ['x', 'y']}, {'A': ['X']}),
  modules.re.sub('(a+)', '<\\1>', 'baab'), modules.datetime.date(2024, 2, 28) + modules.datetime.timedelta(days=2),
  modules.itertools.product([1, 2], [3]) | list, modules.pytz.timezone('UTC')
) }}
