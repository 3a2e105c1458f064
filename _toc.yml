format: jb-book
root: book/index
parts:
  - caption: What a network is
    numbered: 1
    chapters:
      - file: book/01-what-is-a-network
      - file: book/02-basis-expansions
      - file: book/03-neuron
      - file: book/04-activations
      - file: book/05-layers
  - caption: What it can express
    numbered: 1
    chapters:
      - file: book/06-width
      - file: book/07-depth
      - file: book/08-counting
  - caption: How it learns
    numbered: 1
    chapters:
      - file: book/09-gradient-descent
      - file: book/10-backpropagation
      - file: book/11-training
      - file: book/12-why-it-works
      - file: book/13-what-depth-learns
      - file: book/14-automatic-differentiation
  - caption: Your own network
    chapters:
      - file: book/your-network
  - caption: Appendices
    chapters:
      - file: book/progress
      - file: book/playground
      - file: book/notation
      - file: book/glossary
      - file: book/api
      - file: book/instructors
      - file: book/references
