a=1; f() { echo "$1 ${a}" 'b' | cat > out; }
for i in 1 2; do if [ $i = 1 ]; then f $(echo x) && true; fi; done # note
