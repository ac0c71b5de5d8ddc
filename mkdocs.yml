site_name: Tilewright
site_dir: build/manual
use_directory_urls: false  # so that the built pages also open from a disk
strict: true
validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: readthedocs
  highlightjs: false  # it would be fetched from another host
  navigation_depth: 2
  prev_next_buttons_location: bottom
extra_css: [manual.css]

hooks: [tools/tilewright_tools/manual_site.py]
markdown_extensions:
  - pymdownx.highlight: {noclasses: true}
  - pymdownx.superfences
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [engine]
          options:
            filters: ["!^_", "!^stored_as$"]
            members_order: source
            heading_level: 2
            show_root_toc_entry: false
            show_root_full_path: false
            show_source: false
            show_labels: false
            separate_signature: true
            show_signature_annotations: true
            merge_init_into_class: true

nav:
  - Start: index.md
  - Play:
      - playing.md
      - Saves and records: saves.md
      - pig.md
      - words.md
      - 2048.md
      - tetris.md
      - dropmerge.md
      - languages.md
  - Make levels:
      - make-a-level.md
      - editor.md
      - tiled-walkthrough.md
      - tiled.md
      - proofs.md
      - add-a-word.md
      - share-levels.md
  - Make a game:
      - concepts.md
      - tutorial.md
      - recipes.md
      - game.md
      - world.md
      - looks.md
      - widgets.md
      - stages.md
      - grids.md
      - runs.md
      - opponents.md
      - debugging.md
      - testing.md
      - plugins.md
      - translating.md
      - export.md
      - relay.md
      - updates.md
      - gymnasium.md
  - Reference:
      - api.md
      - components.md
      - systems/common.md
      - systems/tiles.md
      - systems/falling.md
      - systems/rules.md
      - systems/bodies.md
      - word-reference.md
      - word-packs.md
      - command-line.md
      - scripts.md
      - solver.md
      - files.md
      - reference/core.md
      - reference/state.md
      - reference/systems.md
      - reference/view.md
      - reference/tools.md
      - architecture.md
      - figures.md
      - contributing.md
