name: devcontext export
description: Exports the GitHub issues once, as the file issues.json of an artifact, so that all shards see the same.

inputs:
  repository:
    description: Whose issues, as OWNER/NAME.
    default: ${{ github.repository }}
  artifact:
    description: The name of the upload.
    default: issues
  retention-days:
    description: How many days the upload is kept, and so for how long a shard can be run again alone.
    default: "1"
  token:
    description: 'The token that exports the issues. It needs the permission "issues: read".'
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v7
      with:
        node-version: 22
        package-manager-cache: false

    - name: Export the issues
      id: export
      shell: bash
      env:
        GH_REPO: ${{ inputs.repository }}
        GH_TOKEN: ${{ inputs.token }}
        GH_ENTERPRISE_TOKEN: ${{ inputs.token }}
      run: |
        file=$(mktemp -d "$RUNNER_TEMP/devcontext-export-XXXXXX")/issues.json
        node "$GITHUB_ACTION_PATH/../export.js" > "$file"
        echo "file=$file" >> "$GITHUB_OUTPUT"

    - uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.artifact }}
        path: ${{ steps.export.outputs.file }}
        retention-days: ${{ inputs.retention-days }}
        if-no-files-found: error
        overwrite: true
