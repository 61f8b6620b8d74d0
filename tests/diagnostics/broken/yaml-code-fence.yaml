```yaml
#< error[yaml]: code fence … delete
format: 1
id: yaml-code-fence
```
