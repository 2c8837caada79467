#include "run/postgres/rows.h"

void rows_take_all(const PGresult *result, RowTaker take, gpointer data)
{
    int count = PQnfields(result);
    g_autofree Field *fields = g_new(Field, count);
    for (int number = 0; number < PQntuples(result); number++) {
        for (int column = 0; column < count; column++)
            fields[column] = (Field){
                PQgetisnull(result, number, column) ? NULL : PQgetvalue(result, number, column),
                PQgetlength(result, number, column), PQftype(result, column)};
        take(&(Row){result, fields, count}, data);
    }
}
