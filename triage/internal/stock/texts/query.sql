create table t (a int, b text);
insert into t values (1, 'x');
select a, b from t where a > 0 order by b;
