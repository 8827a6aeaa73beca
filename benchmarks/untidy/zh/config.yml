language: zh
repair: true
