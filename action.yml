name: biasindex
description: Marks what is unfair in comparison pages, on the lines of a pull request.

inputs:
  paths:
    description: Files or folders to check, one to a line.
    required: true
  publisher:
    description: Whose pages they are, as the pages spell it.
    required: true
  products:
    description: The publisher's products, one to a line.
    default: ""
  max-flags:
    description: The most red flags that a page may have.
    default: "1"
  count-unclear:
    description: Whether unclear answers count as red flags.
    default: "false"

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.11"
        update-environment: false
    - name: Install biasindex
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/biasindex"
        cd "$GITHUB_ACTION_PATH"
        "$RUNNER_TEMP/biasindex/bin/python" -m pip install --quiet -c constraints.txt ".[browser]"
    - name: Check the pages
      shell: bash
      # Inputs go through the environment, so that the shell never runs them.
      env:
        PATHS: ${{ inputs.paths }}
        PUBLISHER: ${{ inputs.publisher }}
        PRODUCTS: ${{ inputs.products }}
        MAX_FLAGS: ${{ inputs.max-flags }}
        COUNT_UNCLEAR: ${{ inputs.count-unclear }}
      run: |
        arguments=(--format github "--publisher=$PUBLISHER" "--max-flags=$MAX_FLAGS")
        case "$COUNT_UNCLEAR" in
          true | True | TRUE) arguments+=(--count-unclear) ;;
          false | False | FALSE) ;;
          *) echo "::error::count-unclear must be true or false."; exit 2 ;;
        esac
        while read -r name; do [ -z "$name" ] || arguments+=("--product=$name"); done <<< "$PRODUCTS"
        arguments+=(--)
        while read -r path; do [ -z "$path" ] || arguments+=("$path"); done <<< "$PATHS"
        "$RUNNER_TEMP/biasindex/bin/python" -m biasindex check "${arguments[@]}"
