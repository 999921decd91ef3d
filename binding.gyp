# CMakeLists.txt lists the sources and flags. This only lets prebuildify and other gyp tools run that build.
{
  "variables": {
    "source_dir%": ".",
    # Outside build/, which node-gyp empties each time.
    "cmake_dir": ".cache/cmake"
  },
  "targets": [
    {
      "target_name": "pdf_pincer",
      "type": "none",
      "actions": [
        {
          "action_name": "cmake_js",
          "inputs": [],
          "outputs": ["<(INTERMEDIATE_DIR)/always-run"],
          "action": [
            "node", "<(source_dir)/node_modules/cmake-js/bin/cmake-js", "build",
            "--directory", "<(source_dir)", "--out", "<(cmake_dir)"
          ]
        },
        {
          "action_name": "copy_binaries",
          "inputs": ["<(INTERMEDIATE_DIR)/always-run"],
          "outputs": ["<(PRODUCT_DIR)/pdf_pincer.node"],
          "action": ["cmake", "-E", "copy_directory", "<(cmake_dir)/Release", "<(PRODUCT_DIR)"]
        }
      ]
    }
  ]
}
