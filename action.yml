name: devcontext
description: Works out what a coding agent should read for each open issue, and delivers it as an artifact or a branch.
branding:
  icon: book-open
  color: blue

inputs:
  issues:
    description: '"gh" for the GitHub issues, "none" for a tracker in the tree, or the path of an export.'
    default: gh
  path:
    description: The checkout, relative to the workspace.
    default: .
  label:
    description: Only issues with all these labels, one a line. A comma is part of a label.
    default: ""
  without-label:
    description: No issues with any of these labels, one a line. A comma is part of a label.
    default: ""
  only:
    description: Only the issues with these ids, one a line.
    default: ""
  ready:
    description: '"true" for only the issues that can be started, as their tracker sees it.'
    default: "false"
  allow-empty:
    description: '"true" to remove packs even though the source of issues looks incomplete or wrongly empty.'
    default: "false"
  pack:
    description: The format of the packs, which is markdown, xml or brief.
    default: markdown
  budget:
    description: The tokens of each pack, such as 32k. By default, what the configuration says.
    default: ""
  agents:
    description: How many issues the plan starts at once.
    default: "4"
  shard:
    description: The part of the work that this job does, such as 2/4.
    default: ""
  artifact:
    description: The name of the uploaded output. A shard adds its own, as in context-2-of-4. Empty for no upload.
    default: context
  retention-days:
    description: How many days the upload is kept. By default, what the repository's settings say.
    default: ""
  branch:
    description: 'A branch to publish the output to. It needs the permission "contents: write".'
    default: ""
  token:
    description: The token that exports the issues, and reads and pushes the branch.
    default: ${{ github.token }}

outputs:
  out:
    description: The output folder, for later steps.
    value: ${{ steps.prepare.outputs.out }}

# No expression stands in a script: there an input would be read as code.
runs:
  using: composite
  steps:
    - name: Check the inputs
      id: prepare
      shell: bash
      env:
        CHECKOUT: ${{ inputs.path }}
        SHARD: ${{ inputs.shard }}
        ARTIFACT: ${{ inputs.artifact }}
        BRANCH: ${{ inputs.branch }}
        READY: ${{ inputs.ready }}
        ALLOW_EMPTY: ${{ inputs.allow-empty }}
        RETENTION_DAYS: ${{ inputs.retention-days }}
      run: bash "$GITHUB_ACTION_PATH/action/prepare.sh"

    - uses: actions/setup-node@v7
      with:
        node-version: 22
        package-manager-cache: false

    # SQLite's binding is the one install script that is needed, so no other is run.
    - name: Install devcontext
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        npm ci --include=dev --ignore-scripts --no-audit --no-fund
        npm run install --prefix node_modules/better-sqlite3
        npm run build

    # A cache cannot be overwritten, so each run saves its own and restores the latest.
    - uses: actions/cache/restore@v5
      with:
        path: ${{ steps.prepare.outputs.cache }}
        key: ${{ steps.prepare.outputs.key }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: ${{ steps.prepare.outputs.key }}-

    - name: Compile the issues
      id: compile
      shell: bash
      env:
        CHECKOUT: ${{ inputs.path }}
        ISSUES: ${{ inputs.issues }}
        LABEL: ${{ inputs.label }}
        WITHOUT_LABEL: ${{ inputs.without-label }}
        ONLY: ${{ inputs.only }}
        READY: ${{ steps.prepare.outputs.ready }}
        ALLOW_EMPTY: ${{ steps.prepare.outputs.allow-empty }}
        PACK: ${{ inputs.pack }}
        BUDGET: ${{ inputs.budget }}
        AGENTS: ${{ inputs.agents }}
        SHARD: ${{ inputs.shard }}
        WORK: ${{ steps.prepare.outputs.work }}
        SUFFIX: ${{ steps.prepare.outputs.suffix }}
        BRANCH: ${{ inputs.branch }}
        TOKEN: ${{ inputs.token }}
        GH_TOKEN: ${{ inputs.token }}
        GH_ENTERPRISE_TOKEN: ${{ inputs.token }}
      run: bash "$GITHUB_ACTION_PATH/action/compile.sh"

    - uses: actions/cache/save@v5
      with:
        path: ${{ steps.prepare.outputs.cache }}
        key: ${{ steps.prepare.outputs.key }}-${{ github.run_id }}-${{ github.run_attempt }}

    # From here on, one delivery that fails does not stop the others.
    - id: upload
      if: ${{ !cancelled() && steps.compile.outcome == 'success' && inputs.artifact != '' }}
      uses: actions/upload-artifact@v7
      with:
        name: ${{ steps.prepare.outputs.artifact }}
        path: ${{ steps.prepare.outputs.out }}
        retention-days: ${{ inputs.retention-days }}
        if-no-files-found: error
        overwrite: true

    - name: Publish the branch
      id: publish
      if: ${{ !cancelled() && steps.compile.outcome == 'success' && inputs.branch != '' }}
      shell: bash
      env:
        CHECKOUT: ${{ inputs.path }}
        BRANCH: ${{ inputs.branch }}
        OUT: ${{ steps.prepare.outputs.out }}
        SUFFIX: ${{ steps.prepare.outputs.suffix }}
        TOKEN: ${{ inputs.token }}
      run: node "$GITHUB_ACTION_PATH/action/publish.js"

    - name: Write the job summary
      if: ${{ !cancelled() && steps.compile.outcome == 'success' }}
      shell: bash
      env:
        WORK: ${{ steps.prepare.outputs.work }}
        OUT: ${{ steps.prepare.outputs.out }}
        SUFFIX: ${{ steps.prepare.outputs.suffix }}
        SHARD: ${{ inputs.shard }}
        ARTIFACT_URL: ${{ steps.upload.outputs.artifact-url }}
        BRANCH: ${{ steps.publish.outcome == 'success' && inputs.branch || '' }}
      run: node "$GITHUB_ACTION_PATH/action/summary.js" >> "$GITHUB_STEP_SUMMARY"

    - name: Fail if the output is incomplete
      if: ${{ steps.compile.outputs.complete == 'false' }}
      shell: bash
      run: |
        echo "::error::Part of the work failed, and the rest was delivered. The job summary has the causes."
        exit 1
