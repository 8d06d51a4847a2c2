from companion.web.parents.context import WebContext as WebContext
