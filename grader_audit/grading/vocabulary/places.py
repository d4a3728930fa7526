"""Other words for the countries that often name a row. Those that begin as the name does need no entry."""

# Each line is one country.
COUNTRIES = """
    united states, usa, us, america, american
    united kingdom, uk, gb, britain, british
    spain, spanish
    ireland, irish
    france, french
    netherlands, holland, dutch
    switzerland, swiss
    poland, polish
    denmark, danish
    sweden, swedish
    norway, norwegian
    finland, finnish
    greece, greek
    italy, italian
    china, chinese
    scotland, scottish
    england, english
    wales, welsh
    turkey, turkish
    czechia, czech republic, czech
    thailand, thai
    peru, peruvian
    new zealand, nz, kiwi
    united arab emirates, uae, emirati
"""
