title: Neural Networks, a First Course
author: The nncourse authors
copyright: "2027"
only_build_toc_files: true
exclude_patterns: [.*, node_modules, notebooks, dist]

# Where your copy is published, and where its source lives. Both are optional.
html:
  baseurl: ""
repository:
  url: ""

# Links that open a chapter's notebook. They appear on GitHub Pages: see docs/publishing.md.
launch_buttons:
  colab_url: https://colab.research.google.com
  jupyterhub_url: ""

execute:
  execute_notebooks: force  # nnbook/execution.py keeps the outputs of chapters that are unchanged
  timeout: 300
  stderr_output: remove  # progress bars
  raise_on_error: true
  show_tb: true

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath]

latex:
  use_jupyterbook_latex: false

sphinx:
  recursive_update: true
  local_extensions:
    nnbook: .
  config:
    # Set this to false to leave solutions out of the published pages and downloads.
    nncourse_solutions: true

    # A folder of your own demos, exercises and homework, such as my-course. See docs/writing.md.
    nncourse_folder: ""

    # Jupyter Book's own list adds scripts that this book does not use, one of which throws.
    extensions:
      - myst_nb
      - sphinx_copybutton
      - sphinx_external_toc
      - sphinx_book_theme
      - sphinxcontrib.bibtex
      - sphinx.ext.autodoc
      - sphinx.ext.napoleon
      - nnbook
    language: en
    html_context: {default_mode: auto}
    include_patterns: [book/*.md]
    templates_path: []  # or the theme adds to Sphinx's default, and each preview rewrites every page
    html_copy_source: false
    html_theme_options:
      home_page_in_toc: true
      use_download_button: false
      use_fullscreen_button: false
      search_bar_text: Search the course
      pygments_light_style: a11y-high-contrast-light
      pygments_dark_style: a11y-high-contrast-dark
    bibtex_bibfiles: [book/references/foundations.bib, book/references/expressivity.bib, book/references/training.bib, book/references/frontier.bib, book/references/intro.bib]
    bibtex_reference_style: author_year
    bibtex_default_style: plain
    default_role: literal
    autodoc_typehints: none
    autodoc_member_order: bysource
    napoleon_use_ivar: true
    napoleon_use_rtype: false
    add_module_names: false
    toc_object_entries: false
    nitpick_ignore_regex: [["py:.*", ".*"]]  # docstrings give shapes where Sphinx expects types
    myst_heading_anchors: 3
    nb_ipywidgets_js: {}
    nb_merge_streams: true
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    mathjax_path: mathjax/tex-chtml.js
    mathjax3_config:
      options: {enableMenu: false}  # the menu's speech tools come from another site
